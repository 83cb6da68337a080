"""How many of a catalogue's entries are found in its guides, and how many are made.

python -m benchmarks.extraction CATALOGUE FOLDER [--misses]

A catalogue has JSON lines of `guide`, a path under FOLDER, and `title`.
"""

import argparse
import json
import re
from collections import defaultdict
from pathlib import Path

from index.library import load_library


def squash(title):
    return re.sub(r"[^a-z0-9]", "", title.lower())


def same_title(one, other):
    short, long = sorted((squash(one), squash(other)), key=len)
    return short == long or (len(short) >= 10 and short in long)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("catalogue", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", default="", help="the guides whose path starts with this")
    parser.add_argument("--misses", action="store_true", help="list what was missed, and what was made besides")
    arguments = parser.parse_args()

    titles = defaultdict(list)
    for line in filter(str.strip, arguments.catalogue.read_text(encoding="utf-8").split("\n")):
        if (entry := json.loads(line))["guide"].startswith(arguments.only):
            titles[entry["guide"]].append(entry["title"])

    rows, details = [], []
    for guide, wanted in titles.items():
        made = [entry.title for entry in load_library([], [str(arguments.folder / guide)]).entries]
        missed = [title for title in wanted if not any(same_title(title, other) for other in made)]
        besides = [title for title in made if not any(same_title(title, other) for other in wanted)]
        rows.append((guide, len(wanted), len(wanted) - len(missed), len(made)))
        details += [f"- {guide}, missed: {title}" for title in missed]
        details += [f"- {guide}, besides: {title}" for title in besides]
    rows.append(("**all**", *(sum(row[column] for row in rows) for column in (1, 2, 3))))

    print("| Guide | Catalogue | Found | Made |\n|---|--:|--:|--:|")
    for guide, wanted, found, made in rows:
        print(f"| {guide} | {wanted} | {found} ({found / wanted:.1%}) | {made} ({made / wanted:.2f}×) |")
    if arguments.misses:
        print("", *details, sep="\n")


if __name__ == "__main__":
    main()
