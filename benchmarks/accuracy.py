"""The tables of docs/accuracy.md, on writers that the shipped models were not fitted on.

Usage: python benchmarks/accuracy.py CORPUS...    (all of scans, or all of pen traces)
"""

import sys
from dataclasses import replace
from pathlib import Path

from sigdesk.engine.profiles import PROFILES
from sigdesk.engine.references import comparison_of
from sigdesk.evaluation import provenance, results
from sigdesk.evaluation.corpus import open_corpus
from sigdesk.evaluation.trials import Label, Protocol, run_trials
from sigdesk.formats import read
from sigdesk.fusion.scale import FUSED, load_scale
from sigdesk.models import SHIPPED

USUAL = Protocol(5)
PROTOCOLS = {
    "1": Protocol(1, random_forgeries=False),
    "2": Protocol(2, random_forgeries=False),
    "3": Protocol(3, random_forgeries=False),
    "5": USUAL,
    "5, drawn": Protocol(5, draw=0, random_forgeries=False),
    "10": Protocol(10, random_forgeries=False),
}


def measure(folder, profile):
    writers = provenance.unseen(open_corpus(folder), SHIPPED)
    experts = profile.experts(comparison_of(read(writers[0].genuine[0])))
    run = run_trials(writers, list(PROTOCOLS.values()), experts, profile=profile)
    print(*run.skipped, sep="\n", file=sys.stderr)
    return experts, {p: results.fused(trials, profile.name) for p, trials in run.trials.items()}


def table(title, header, rows):
    print(f"\n### {title}\n")
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(map(str, row)) + " |")


def eers(trials, name=FUSED, against=Label.SKILLED):
    rates = results.error_rates(trials, name, against).values()
    return " / ".join("–" if rate is None else f"{rate:.1f}" for rate in rates)


def with_intervals(trials):
    rates = results.figures(trials, FUSED, Label.SKILLED)
    cells = []
    for name in ("eer_global", "eer_per_writer"):
        interval = rates[f"{name}_ci"]  # none for very few writers
        cells.append(
            f"{rates[name]:.1f}" + (" ({:.1f}–{:.1f})".format(*interval) if interval else "")
        )
    return " / ".join(cells)


def decisions(trials):
    summary = results.summary(trials, ())
    return [*(f"{rate:.1f}" for rate in summary["decisions"].values()), f"{summary['cllr']:.2f}"]


def alone_and_without(trials, name):
    fusion = load_scale(SHIPPED, "default", trials[0].comparison, USUAL.references).fusion
    others = replace(fusion, weights={**fusion.weights, name: 0})
    trials = [replace(t, scores={**t.scores, FUSED: others.fuse(t.scores)}) for t in trials]
    rates = (results.error_rates(trials, each, Label.SKILLED) for each in (name, FUSED))
    return " · ".join(f"{rate['eer_global']:.1f}" for rate in rates)


def main(folders):
    runs = {(f.name, name): measure(f, p) for f in folders for name, p in PROFILES.items()}
    usual = {key: trials[USUAL] for key, (_, trials) in runs.items()}
    table(
        "Five references",
        ["Corpus", "Profile", "Writers", "Skilled EER (95% interval)", "Random EER"],
        [
            [*key, len(results.by_writer(t)), with_intervals(t), eers(t, against=Label.RANDOM)]
            for key, t in usual.items()
        ],
    )
    table(
        "Decisions",
        ["Corpus", "Profile", "Forgeries accepted", "Genuine rejected", "Referred", "Cllr"],
        [[*key, *decisions(trials)] for key, trials in usual.items()],
    )
    table(
        "By number of references",
        ["Corpus", "Profile", *PROTOCOLS],
        [[*key, *(eers(each[p]) for p in PROTOCOLS.values())] for key, (_, each) in runs.items()],
    )
    table(
        "Each expert alone · all the others",
        ["Expert", *(folder.name for folder in folders)],
        [
            [name, *(alone_and_without(usual[folder.name, "default"], name) for folder in folders)]
            for name in runs[folders[0].name, "default"][0]
        ],
    )


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]])
