"""How often the first failure is right: python -m benchmarks.first_failure [FOLDER OF REAL LOGS]

The generated logs are our own, so they show that known kinds of log are handled, not how often others are.
The folder needs a SOURCES.tsv with the columns `file` and `first_failure_line`.
"""

import argparse
import csv
from pathlib import Path

from benchmarks.job_scenarios import ENDINGS, simulate
from retrieval.attachments import Attachment, read_files
from retrieval.evidence import Watchlist
from retrieval.failure.scanner import LogScanner
from retrieval.limits import Limits


def scan(files):
    scanner = LogScanner(Watchlist(), line_bytes=Limits().line_bytes)
    for name, text in files.items():
        scanner.feed(name, [text.encode()])
    return scanner.findings()


def is_right(findings, expected, places):
    """A failure is right with its file and line, and with its rank where the log names one."""
    if expected in ("healthy", "stall"):
        return not findings.failures and (findings.stall is not None) == (expected == "stall")
    if not findings.failures:
        return False
    first = findings.failures[0]
    if expected == "fallout" or first.fallout_only:
        return expected == "fallout" and first.fallout_only
    return any((first.file, first.line) == (file, line) and rank in (None, first.rank) for file, line, rank in places)


def generated(seeds):
    print("| Generated logs that end in | Right | Missed seeds |\n|---|--:|---|")
    right = 0
    for ending in ENDINGS:
        missed = []
        for seed in seeds:
            job, expected = simulate(ending, seed)
            files, places = job.files()
            if not is_right(scan(files), expected, places):
                missed.append(seed)
        right += len(seeds) - len(missed)
        name = ending.__name__.replace("_", " ")
        print(f"| {name} | {len(seeds) - len(missed)} of {len(seeds)} | {' '.join(map(str, missed[:8]))} |")
    total = len(ENDINGS) * len(seeds)
    print(f"| **all** | **{right} of {total} ({right / total:.1%})** | |")


def real(folder):
    print("\n| Real log | First failing line | Found |\n|---|--:|--:|")
    with (folder / "SOURCES.tsv").open() as sources:
        for row in csv.DictReader(sources, delimiter="\t"):
            findings = read_files([Attachment(folder / row["file"], row["file"])], Watchlist(), Limits())
            found = findings.failures[0].line if findings.failures else "a stall" if findings.stall else "none"
            print(f"| {row['file']} | {row['first_failure_line'] or 'none'} | {found} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("real_logs", type=Path, nargs="?")
    parser.add_argument("--first-seed", type=int, default=2000, help="the rules were tuned on seeds below 2000")
    parser.add_argument("--each", type=int, default=40, help="logs for each ending")
    arguments = parser.parse_args()
    generated(range(arguments.first_seed, arguments.first_seed + arguments.each))
    if arguments.real_logs:
        real(arguments.real_logs)


if __name__ == "__main__":
    main()
