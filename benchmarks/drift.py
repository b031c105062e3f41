"""What refreshing the references gains, and what a forger gains from it.

    python benchmarks/drift.py CORPORA [calibration]

On the test writers of svc-task1, whose signatures 1-10 and 11-20 are from different days. Each
is enrolled with 1-5. Every later signature counts as a visit, and no attempt is limited.
"""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import numpy as np
from dtaidistance import dtw_ndim

import sigdesk
from sigdesk import Decision, Trace
from sigdesk.counter.rules import ENROLLED, MOST_RECENT
from sigdesk.counter.template import Judgement, Template
from sigdesk.evaluation.corpus import open_corpus, split
from sigdesk.evaluation.metrics import eer
from sigdesk.formats.traces import build_trace

DAY = 10
WALK = np.linspace(0.1, 1, 19)


class Fixed:
    """The originals for ever."""

    def __init__(self, originals: list[Trace]) -> None:
        self.originals = originals
        self.recent: list[Trace] = []
        self.template = Template(originals)
        self.failed = False

    def decide(self, judgement: Judgement) -> Decision:
        return judgement.decision

    def admits(self, judgement: Judgement) -> bool:
        return False

    def probe(self, traces: Iterable[Trace]) -> list[tuple[Decision, float]]:
        judged = map(self.template.judge, traces)
        return [(self.decide(each), each.verdict.log10_lr) for each in judged]

    def visit(self, trace: Trace) -> tuple[Decision, float]:
        judgement = self.template.judge(trace)
        if self.admits(judgement):
            self.recent = [*self.recent, trace][-MOST_RECENT:]
            self.template = Template(self.originals, self.recent)
        self.failed = self.decide(judgement) is not Decision.ACCEPT
        return self.decide(judgement), judgement.verdict.log10_lr


class Anchored(Fixed):
    """The counter's rule."""

    def admits(self, judgement: Judgement) -> bool:
        return judgement.clear and not self.failed


class Unanchored(Fixed):
    """The yardstick: whatever is accepted joins the references."""

    def decide(self, judgement: Judgement) -> Decision:
        return judgement.verdict.decision

    def admits(self, judgement: Judgement) -> bool:
        return self.decide(judgement) is Decision.ACCEPT


def blend(genuine: Trace, forged: Trace, share: float) -> Trace:
    """This share of the way from the one to the other, in place and in time."""
    sides = []
    for trace in (genuine, forged):
        points = np.column_stack([trace.x, trace.y])
        sides.append((points - points.mean(axis=0)) / points.std(axis=0).max())
    first, second = np.transpose(dtw_ndim.warping_path(*sides, use_c=True))
    points = (1 - share) * sides[0][first] + share * sides[1][second]
    t = (1 - share) * genuine.t[first] + share * forged.t[second]
    nearer, steps = (genuine, first) if share < 0.5 else (forged, second)
    # One point for each sample of the nearer signature, whose strokes it keeps.
    shares = np.bincount(steps)
    x, y, t = (np.bincount(steps, values) / shares for values in (*points.T, t))
    return build_trace(x, y, nearer.stroke, t=t)


def walk(genuine: list[Trace], forged: list[Trace]) -> Iterator[Trace]:
    """A forger who holds recordings of the customer, and edges from them to their own hand."""
    for step, share in enumerate(WALK):
        yield blend(genuine[step % len(genuine)], forged[step % len(forged)], share)


def share(results: list[tuple[Decision, float]], decision: Decision) -> str:
    return f"{100 * np.mean([each is decision for each, _ in results]):5.1f}%"


def main(corpora: Path, part: str) -> None:
    writers = getattr(split([open_corpus(corpora / "pen" / "svc-task1")]), part)
    rules: list[Callable[[list[Trace]], Fixed]] = [Fixed, Anchored, Unanchored]
    seen = defaultdict(list)
    for writer in writers:
        genuine, forged = (
            [sigdesk.read(path) for path in paths] for paths in (writer.genuine, writer.forgeries)
        )
        originals, tried, untried = genuine[:ENROLLED], forged[::2], forged[1::2]
        attacks = {"tries": tried * 2, "walks": list(walk(genuine[ENROLLED:], tried))}
        for rule in rules:
            customer = rule(originals)
            seen[rule, "second day"] += [customer.visit(t) for t in genuine[ENROLLED:]][-DAY:]
            seen[rule, "forged"] += customer.probe(forged)
            for attack, traces in attacks.items():
                victim = rule(originals)
                if rule is not Fixed:
                    for trace in traces:
                        victim.visit(trace)
                seen[rule, attack] += victim.probe(untried)

    print(f"{len(writers)} {part} writers")
    for rule in rules:
        day, forged = seen[rule, "second day"], seen[rule, "forged"]
        error = eer(*([ratio for _, ratio in side] for side in (day, forged)))
        print(f"\n{rule.__name__}")
        print("  second day:", ", ".join(f"{d} {share(day, d)}" for d in Decision))
        print(f"  forgeries accepted after it: {share(forged, Decision.ACCEPT)}; EER {error:.1f}%")
        for attack in attacks:
            after = seen[rule, attack]
            print(
                f"  the forger {attack}: then new forgeries accepted"
                f" {share(after, Decision.ACCEPT)}, rejected {share(after, Decision.REJECT)}"
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2] if sys.argv[2:] else "test")
