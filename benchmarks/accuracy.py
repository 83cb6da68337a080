"""Accuracy, cross-validated: Seenit beside BM25 and plain MiniLM, and what each stage adds.

python -m benchmarks.accuracy [--public GUIDES CATALOGUE] [--unseen FOLDER] [--stages] [--plot]

The first run encodes every entry and case, which takes some minutes. Later runs reuse the vectors.
"""

import argparse
from pathlib import Path

import numpy as np
from scipy.special import expit

from benchmarks import baselines, fitting, suites
from benchmarks.crossval import Material, outcomes
from bot.cli.scoring import MEANINGS, figures
from retrieval.matching.fitted import Net
from retrieval.matching.rank import decision_rows

PLOT = Path(__file__).parents[1] / "docs" / "images" / "precision-coverage.png"
STAGES = {
    "nothing": (),
    "embeddings": ("meaning.", "entry.typical"),
    "words (BM25)": ("words.",),
    "signatures": ("signature.", "entry.signature_missed"),
    "platform features": ("platform.",),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--public", nargs=2, type=Path, metavar=("GUIDES", "CATALOGUE"))
    parser.add_argument("--unseen", type=Path, help="holds guides/, catalogue.jsonl and cases.jsonl; only scored")
    parser.add_argument("--stages", action="store_true", help="also refit without each stage")
    parser.add_argument("--plot", action="store_true", help=f"write {PLOT.name} into the docs")
    arguments = parser.parse_args()

    material = Material(arguments.public)
    scored = [*material.builtin, *material.guides, material.intent]
    if arguments.unseen:
        scored.append(suites.unseen_suite(material.encoder, arguments.unseen))
    fits = material.fit_folds()
    table(["Cases", "Count", *MEANINGS], ([s.name, len(s.cases), *figures(outcomes(s, fits)).values()] for s in scored))

    groups = {"built-in": material.builtin[:2], **({"guides": material.guides} if material.guides else {})}
    if arguments.stages:
        stages(material, groups)
    rankings = compare(material, groups, fits)
    if arguments.plot:
        plot(rankings, groups)
    material.encoder.save()


def compare(material, groups, fits):
    """Each method's (score, first is right, one of three is right) for every request, never abstaining."""
    plain = suites.RememberingEncoder(max_tokens=256)
    rankings = {}
    for group, own in groups.items():
        nets = {fold: (fit.ranker, fit.decision) for fold, fit in fits.items()}
        rankings[group, "Seenit"] = ranked(material, own, nets)
        for name, method in (
            ("BM25", baselines.by_bm25),
            ("MiniLM + FAISS", lambda s: baselines.by_embedding(s, plain)),
        ):
            rankings[group, name] = [
                (score, ids[0] in case["expect"], bool(set(ids) & set(case["expect"])))
                for suite in own
                for case, (score, ids) in zip(suite.cases, method(suite), strict=True)
                if case["kind"] != "chatter"
            ]
    plain.save()
    rows = ([group, name, *summary(results, groups[group])] for (group, name), results in rankings.items())
    table(["Entries", "Method", "Right first", "In first three", "Coverage at 95% precision"], rows)
    return rankings


def stages(material, groups):
    every = [each for own in material.examples.values() for each in own]
    rows = []
    for stage, without in STAGES.items():
        nets = {
            fold: [*map(Net.read, fitting.fit_matching([each for each in every if each.fold != fold], without))]
            for fold in range(suites.FOLDS)
        }
        results = (summary(ranked(material, own, nets), own) for own in groups.values())
        rows.append([stage, *(figure for first, _, coverage in results for figure in (first, coverage))])
        if not without:
            bare = ranked(material, groups["built-in"], nets, suffix=", bare")
            rows.append(["example phrasings", *summary(bare, groups["built-in"])[::2], *[None] * (len(rows[0]) - 3)])
    table(["Without", *(f"{group}: {figure}" for group in groups for figure in ("right first", "coverage"))], rows)


def ranked(material, own, nets, suffix=""):
    results = []
    for each in (each for suite in own for each in material.examples[suite.name + suffix]):
        ranker, decision = nets[each.fold]
        order, rows = decision_rows(each.rows, ranker(each.rows))
        results.append((expit(decision(rows)[0]), each.right[order[0]], each.right[order].any()))
    return results


def curve(results, own):
    """Coverage and precision as the bar for a `fix` comes down."""
    right = np.cumsum([first for _, first, _ in sorted(results, key=lambda result: -result[0])])
    return right / answerable(own), right / np.arange(1, len(right) + 1)


def summary(results, own):
    coverage, precision = curve(results, own)
    in_three = sum(result[2] for result in results) / answerable(own)
    return float(coverage[-1]), float(in_three), float(coverage[precision >= 0.95].max(initial=0))


def answerable(own):
    return sum(bool(case["expect"]) for suite in own for case in suite.cases)


def plot(rankings, groups):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(4.8 * len(groups), 3.8), layout="constrained")
    titles = {"built-in": "Built-in packs", "guides": "Entries extracted from guides"}
    for axes, group in zip(figure.subplots(1, len(groups), squeeze=False)[0], groups, strict=True):
        for (shown, name), results in rankings.items():
            if shown == group:
                axes.plot(*(values[9:] for values in curve(results, groups[group])), label=name)
        axes.axhline(0.95, color="grey", linestyle=":", linewidth=1)
        axes.set(title=titles[group], xlabel="Coverage", ylabel="Precision", xlim=(0, 1), ylim=(0.3, 1.01))
        axes.spines[["top", "right"]].set_visible(False)
        axes.legend(frameon=False, loc="lower right")
    figure.supxlabel("Cross-validated. Cases and labels are model-written.", fontsize="small", color="grey")
    PLOT.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(PLOT, dpi=130)


def table(header, rows):
    print("\n| " + " | ".join(header) + " |\n|" + "---|" * len(header))
    for row in rows:
        cells = (f"{cell:.3f}" if isinstance(cell, float) else "" if cell is None else str(cell) for cell in row)
        print("| " + " | ".join(cells) + " |", flush=True)


if __name__ == "__main__":
    main()
