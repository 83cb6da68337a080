import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.sandbox import text_of
from bot.sandbox.checks import checked_content
from bot.sandbox.markup import as_sent, rich_text
from bot.sandbox.reading import notified_by
from tests.bot.sandbox.kit import actions, button, plain, rich, section

TOKENS = {"@seenit": "<@U1>", "@here": "<!here>", "#help": "<#C1|help>"}


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("in <module> && &lt;", "in &lt;module&gt; &amp;&amp; &amp;lt;"),
        ("@Seenit see #help, @here @nobody", "<@U1> see <#C1|help>, <!here> @nobody"),
        ("(https://example.org/a?b=1&c=2).", "(<https://example.org/a?b=1&amp;c=2>)."),
        ("python train.py", "python <http://train.py|train.py>"),
        ('File "/opt/train.py"', 'File "/opt/train.py"'),
        ("torch.compile x.python", "torch.compile x.python"),
        ("me@example.org", "<mailto:me@example.org|me@example.org>"),
        ("<!channel>", "&lt;!channel&gt;"),
    ],
)
def test_typed_text_is_escaped_and_linked(typed, sent):
    assert as_sent(typed, TOKENS) == sent


def test_mrkdwn_becomes_rich_text():
    assert rich_text("*a* `b_c_` :100: 02:11:40\n&gt; q\n```\n*x* &lt;y&gt; <http://t.py|t.py>\n```") == [
        {
            "type": "rich_text_section",
            "elements": [
                {"type": "text", "text": "a", "style": {"bold": True}},
                {"type": "text", "text": " "},
                {"type": "text", "text": "b_c_", "style": {"code": True}},
                {"type": "text", "text": " "},
                {"type": "emoji", "name": "100"},
                {"type": "text", "text": " 02:11:40"},
            ],
        },
        {"type": "rich_text_quote", "elements": [{"type": "text", "text": "q"}]},
        {
            "type": "rich_text_preformatted",
            "elements": [{"type": "text", "text": "*x* <y> "}, {"type": "link", "url": "http://t.py", "text": "t.py"}],
        },
    ]


@given(st.text("ab .<>&;:/@#|\"'py", min_size=1).map(str.strip))
def test_what_was_typed_in_a_fence_is_shown_unchanged(typed):
    assert text_of({"text": as_sent(f"```{typed}```", {})}) == typed


@given(st.lists(st.sampled_from([*"a *_~`<>&\n:|", "```", "t.py", "https://e.org", ":x:"])).map("".join))
def test_any_typed_text_makes_valid_rich_text(typed):
    if elements := rich_text(as_sent(typed, {})):
        assert checked_content({"blocks": [{"type": "rich_text", "elements": elements}]})["blocks"]


def test_text_of_reads_what_is_shown_and_not_the_notification():
    step = {"type": "rich_text_section", "elements": [{"type": "text", "text": "Reboot"}]}
    blocks = [
        {"type": "header", "text": plain("Known fix")},
        section("*Why* &lt;x&gt; <https://e.org|guide> <@U1>", accessory=button("More", value="hidden")),
        {"type": "rich_text", "elements": [{"type": "rich_text_list", "style": "ordered", "elements": [step]}]},
        actions(button("Yes"), button("No")),
    ]

    shown = text_of({"ts": "1.0", "text": "notification", "blocks": blocks})

    assert shown == "Known fix\nWhy <x> guide @U1\n[More]\n1. Reboot\n[Yes] [No]"


@pytest.mark.parametrize(
    ("message", "notified"),
    [
        ({"text": "<@U1> <!channel> <!subteam^S1>"}, ["U1", "channel", "S1"]),
        ({"text": "@here &lt;!here&gt;"}, []),
        ({"blocks": [section("hello @here")]}, ["here"]),
        ({"blocks": [{"type": "section", "text": {"type": "mrkdwn", "text": "@here", "verbatim": True}}]}, []),
        ({"blocks": [{"type": "section", "text": plain("@here <@U1>")}]}, []),
        ({"blocks": [rich("section", {"type": "text", "text": "<!here>"}, {"type": "user", "user_id": "U2"})]}, ["U2"]),
    ],
)
def test_who_is_notified(message, notified):
    assert notified_by(message) == notified
