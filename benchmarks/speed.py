"""Times sigdesk beside the baseline, in one run on one core, and then its command line.

Usage: uv run --with scikit-image python benchmarks/speed.py BASELINE.py CORPUS...

Both sides read the files, enrol five and verify the next five, for the first eight writers. Pen
corpora are first rewritten as SVC files, the only kind that the baseline reads. The figures are
median milliseconds. "Long" is the quarter of the writers with the largest files.
"""

import logging
import runpy
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

import cv2
import numpy as np
from threadpoolctl import threadpool_limits

import sigdesk
from sigdesk.evaluation.corpus import open_corpus

WRITERS, REFERENCES, QUESTIONED = 8, 5, 5


def timed(call, *arguments):
    start = time.perf_counter()
    return call(*arguments), 1000 * (time.perf_counter() - start)


def enrol(profile, paths):
    signer = sigdesk.enroll(map(sigdesk.read, paths), profile)
    return lambda path: signer.verify(sigdesk.read(path))


def as_svc(path, folder):
    trace = sigdesk.read(path)
    if path.suffix == ".txt":
        return path
    rows = np.c_[trace.x, -trace.y, 1000 * trace.t, trace.down]
    target = folder / f"{path.parent.parent.name}-{path.stem}.txt"
    np.savetxt(target, rows.round(), "%d", header=str(len(rows)), comments="")
    return target


def race(runners, groups):
    """The runners take turns, so that a busy moment of the machine slows them all."""
    times = {name: ([], []) for name in runners}
    for files in (groups[0], *groups):
        for name, runner in runners.items():
            verify, taken = timed(runner, files[:REFERENCES])
            times[name][0].append(taken)
            times[name][1].append([timed(verify, path)[1] for path in files[REFERENCES:]])
    # The first round loads the libraries and models.
    return {name: [np.median(each[1:]) for each in both] for name, both in times.items()}


def compare(baseline, corpus, scratch):
    groups = [writer.genuine[: REFERENCES + QUESTIONED] for writer in open_corpus(corpus)]
    groups = [files for files in groups if len(files) == REFERENCES + QUESTIONED]
    by_size = sorted(groups, key=lambda files: -sum(path.stat().st_size for path in files))
    chosen = {"usual": groups[:WRITERS], "long": by_size[: min(len(groups) // 4, WRITERS)]}
    if isinstance(sigdesk.read(groups[0][0]), sigdesk.Scan):
        cohort = [baseline["scan_features"](p) for files in groups[WRITERS:] for p in files]
        plain = partial(baseline["enrol_scans"], cohort=cohort)
    else:
        plain = partial(baseline["enrol_traces"], _cohort=None)
        chosen = {k: [[as_svc(p, scratch) for p in g] for g in v] for k, v in chosen.items()}
    runners = {"baseline": plain} | {name: partial(enrol, name) for name in ("default", "classic")}
    for label, some in chosen.items():
        slow, *ours = race(runners, some).values()
        for step, work in enumerate(("Enrol", "Verify")):
            cells = " | ".join(f"{t[step]:.1f} ({slow[step] / t[step]:.1f}x)" for t in ours)
            print(f"| {corpus.name}, {label} | {work} | {slow[step]:.1f} | {cells} |", flush=True)
    return groups[0]


def cold(*arguments):
    command = [sys.executable, "-m", "sigdesk", *map(str, arguments)]
    run = partial(subprocess.run, command, check=True, capture_output=True)
    return median(timed(run)[1] for _ in range(3))


def main(baseline, *corpora):
    logging.disable(logging.WARNING)
    plain = runpy.run_path(str(baseline))
    cv2.setNumThreads(1)
    print("| Corpus | Work | Baseline | default | classic |\n|---|---|---|---|---|")
    with threadpool_limits(1), tempfile.TemporaryDirectory() as scratch:
        samples = {corpus.name: compare(plain, corpus, Path(scratch)) for corpus in corpora}
    print(f"\n| Command | Milliseconds |\n|---|---|\n| --help | {cold('--help'):.0f} |")
    for name, files in samples.items():
        for profile in ("default", "classic"):
            taken = cold("verify", files[-1], "--profile", profile, "--known", *files[:REFERENCES])
            print(f"| verify, {name}, {profile} | {taken:.0f} |")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
