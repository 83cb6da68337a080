"""Fit the decision again, and write retrieval/matching/fitted.json.

python -m benchmarks.refit GUIDES CATALOGUE
"""

import argparse
import json
from pathlib import Path

import retrieval.matching
from benchmarks.crossval import Material


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("guides", type=Path, help="the folder of the public guides that cases/guides-*.jsonl ask about")
    parser.add_argument("catalogue", type=Path, help="JSON lines of their entries' id, guide and title")
    arguments = parser.parse_args()
    fitted = Material((arguments.guides, arguments.catalogue)).fit()
    path = Path(retrieval.matching.__file__).with_name("fitted.json")
    lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in fitted.items())
    path.write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")
    print(f"Wrote {path}")


if __name__ == "__main__":
    main()
