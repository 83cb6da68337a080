import pytest

from index.library import load_library
from index.lint import lint

GOOD = "# FAQ\n## Kiln door reports a fault\nYou see `door is not latched`. Run `kilnctl reset`.\n"
PACK = "format: 1\nid: ours\nname: Ours\n"


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("more.md", "# FAQ\n## How do I clean the shelves?\nWith a brush.", []),
        ("more.md", "# FAQ\n## Other problems\n**Fix:** Restart it.", [("hard-to-find", "more/other-problems")]),
        ("more.csv", "Error,Fix\nLamp flickers at night,TBD", [("no-fix", "more/lamp-flickers-at-night")]),
        ("more.csv", "Error,Fix\nLamp flickers at night,", [("no-fix", "more/lamp-flickers-at-night")]),
        ("more.md", GOOD, [("duplicate", "more/kiln-door-reports-a-fault")]),
        ("more.md", GOOD.replace("Kiln door", "Side hatch"), [("duplicate", "more/side-hatch-reports-a-fault")]),
        (
            "more.md",
            "# FAQ\n## Saving a recipe fails\n**Symptom:** `Permission denied`\n\n**Fix:** Log in.",
            [("general-signature", "more/saving-a-recipe-fails")],
        ),
        (
            "ours.yaml",
            PACK + "entries: [{id: x, title: Firing ends early, steps: [Wait], signatures: [Killed]}]",
            [("general-signature", "ours/x")],
        ),
        ("ours.yaml", PACK + "hide: [faq/reworded, ezpz/not-in-use]", [("unknown-id", "faq/reworded")]),
        ("ours.yaml", PACK + "entries: 3", [("unreadable", "")]),
    ],
)
def test_finds_each_kind_of_fault_and_nothing_in_a_good_entry(write_file, name, text, expected):
    library = load_library(["torchtitan"], [write_file("faq.md", GOOD), write_file(name, text)])

    assert [(finding.check, finding.entry) for finding in lint(library)] == expected
