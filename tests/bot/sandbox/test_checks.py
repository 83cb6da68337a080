import pytest

from bot.sandbox.checks import checked_content, checked_view
from bot.sandbox.errors import ApiError
from tests.bot.sandbox.kit import actions, button, field, modal, option, plain, rich, section


@pytest.mark.parametrize(
    ("build", "most"),
    [
        (lambda n: [{"type": "divider"}] * n, 50),
        (lambda n: [section("x" * n)], 3000),
        (lambda n: [{"type": "header", "text": plain("x" * n)}], 150),
        (lambda n: [{"type": "section", "fields": [plain("x")] * n}], 10),
        (lambda n: [{"type": "section", "fields": [plain("x" * n)]}], 2000),
        (lambda n: [{"type": "context", "elements": [plain("x")] * n}], 10),
        (lambda n: [actions(*[button("x")] * n)], 25),
        (lambda n: [actions(button("x" * n))], 75),
        (lambda n: [actions(button("x", value="v" * n))], 2000),
        (lambda n: [section("x", block_id="b" * n)], 255),
        (lambda n: [actions({"type": "overflow", "options": [option(f"o{i}") for i in range(n)]})], 5),
        (lambda n: [actions({"type": "static_select", "options": [option("o" * n)]})], 75),
    ],
)
def test_each_limit_takes_its_most_and_no_more(build, most):
    assert checked_content({"blocks": build(most)})["blocks"]
    with pytest.raises(ApiError, match="invalid_blocks"):
        checked_content({"blocks": build(most + 1)})


@pytest.mark.parametrize(
    ("blocks", "reason"),
    [
        ([section("")], "at least 1 character"),
        ([rich("preformatted", {"type": "text", "text": ""})], "at least 1 character"),
        ([{"type": "section"}], "needs text or fields"),
        ([{"type": "sektion"}], "sektion"),
        ([section("x", colour="red")], "Extra inputs"),
        ([actions()], "at least 1 item"),
        ([actions(button("x", style=None))], "style must not be null"),
        ([actions(button("x", url="docs/guide.md"))], "pattern"),
        ([{"type": "header", "text": {"type": "mrkdwn", "text": "x"}}], "plain_text"),
        ([actions(button("a", action_id="go"), button("b", action_id="go"))], "action_id 'go' is used twice"),
        ([section("a", block_id="b"), section("b", block_id="b")], "block_id 'b' is used twice"),
        ([actions({"type": "static_select", "options": [option("a")], "initial_option": option("b")})], "initial"),
        ([field("log", "file_input")], "only in a modal"),
        ([section("x" * 3000)] * 4, "msg_blocks_too_long"),
        ("[not json", "not JSON"),
        ([], "no_text"),
    ],
)
def test_malformed_messages_are_refused_with_the_reason(blocks, reason):
    with pytest.raises(ApiError, match=reason):
        checked_content({"blocks": blocks})


@pytest.mark.parametrize(
    ("view", "reason"),
    [
        (modal(title=plain("x" * 25)), "title must be at most 24"),
        (modal(private_metadata="x" * 3001), "private_metadata"),
        ({"type": "modal", "title": plain("t"), "blocks": [field("a")]}, "needs submit"),
        (modal(field("a", initial_value="x" * 3001)), "initial_value"),
        (modal(*[{"type": "divider"}] * 101), "at most 100"),
        (modal(*[section("x" * 3000)] * 90), "view_too_large"),
        ({"type": "home", "blocks": []}, "modal"),
    ],
)
def test_malformed_modals_are_refused_with_the_reason(view, reason):
    with pytest.raises(ApiError, match=reason):
        checked_view(view, "modal")
