"""Runs the experts over a corpus: one trial for each questioned signature."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache, lru_cache, partial
from pathlib import Path

import numpy as np

from sigdesk.engine.panel import Panel
from sigdesk.engine.profiles import CATALOGUE, Profile
from sigdesk.engine.references import as_ink, choose, comparison_of
from sigdesk.evaluation.corpus import Writer
from sigdesk.formats import read
from sigdesk.fusion.scale import Comparison
from sigdesk.models import SHIPPED, Models
from sigdesk.progress import Progress, silent
from sigdesk.signature import InputError, Scan, Signature

_MOST_IMPOSTORS = 20
_MOST_LEFT_OUT_ROUNDS = 5


class Label(StrEnum):
    GENUINE = "genuine"
    SKILLED = "skilled"
    RANDOM = "random"


@dataclass(frozen=True)
class Protocol:
    """The references are a writer's first genuine files, or with `draw` a seeded random choice.

    Questioned are the other genuine files and all forgeries, or at most `most_questioned` of
    each. A random forgery is another writer's last genuine file, from at most 20 writers. With
    `left_out`, each reference is also scored against the others.
    """

    references: int = 5
    draw: int | None = None
    random_forgeries: bool = True
    most_questioned: int | None = None
    as_shape: bool = False
    left_out: bool = False


@dataclass(frozen=True)
class Trial:
    """`references` counts the known signatures that were used. Silent experts have no score.

    `in_doubt` says that the references disagree. `left_out` has each expert's scores of the
    references themselves, if the protocol asks for them.
    """

    writer: Writer
    known: tuple[Path, ...]
    questioned: Path
    label: Label
    comparison: Comparison
    references: int
    scores: Mapping[str, float]
    in_doubt: bool = False
    left_out: Mapping[str, Sequence[float]] = field(default_factory=dict)


@dataclass(frozen=True)
class Run:
    """The trials of each protocol, and what could not be judged."""

    trials: Mapping[Protocol, list[Trial]]
    skipped: tuple[str, ...]


def run_trials(
    writers: Sequence[Writer],
    protocols: Sequence[Protocol],
    experts: Sequence[str] | Mapping[Protocol, Sequence[str]],
    *,
    profile: Profile | None = None,
    models: Models = SHIPPED,
    progress: Progress = silent,
    threads: bool = False,
) -> Run:
    """Score the writers on all cores; `joblib.parallel_config` picks another back end.

    With a `profile`, the references are first checked as that profile does at enrolment. With
    `threads` the work stays in this process, leaves one core free, and reports so often that it
    can be cancelled between any two signatures.
    """
    from joblib import Parallel, delayed

    runs: dict[Writer, Run] = {}

    def report() -> None:
        progress(len(runs), len(writers), "Scoring writers")

    plan = experts if isinstance(experts, Mapping) else dict.fromkeys(protocols, experts)
    impostors = tuple(writer.genuine[-1] for writer in writers[: _MOST_IMPOSTORS + 1])
    bench = _Bench(impostors, protocols, plan, profile, models, report if threads else None)
    # The largest first, so that no core is left waiting on a long last job.
    queue = sorted(writers, key=_size, reverse=True)
    parallel = partial(Parallel, batch_size=1, return_as="generator")
    pool = parallel(-2, "threading") if threads else parallel(-1, initializer=_use_one_thread)
    report()
    for writer, run in zip(queue, pool(map(delayed(bench.score), queue)), strict=True):
        runs[writer] = run
        report()
    _read_impostor.cache_clear()
    return Run(
        {p: [trial for writer in writers for trial in runs[writer].trials[p]] for p in protocols},
        tuple(dict.fromkeys(problem for writer in writers for problem in runs[writer].skipped)),
    )


def _size(writer: Writer) -> int:
    return sum(path.stat().st_size for path in writer.genuine + writer.forgeries if path.exists())


def _use_one_thread() -> None:
    """joblib limits the BLAS threads of its workers, but not OpenCV's."""
    import cv2

    cv2.setNumThreads(1)


@dataclass(frozen=True)
class _Bench:
    """What all writers' jobs share. A job reads each of its files once, for all protocols."""

    impostors: Sequence[Path]
    protocols: Sequence[Protocol]
    experts: Mapping[Protocol, Sequence[str]]
    profile: Profile | None
    models: Models
    report: Callable[[], None] | None

    def score(self, writer: Writer) -> Run:
        load = cache(self._read)
        trials: dict[Protocol, list[Trial]] = {}
        problems: list[InputError] = []
        for protocol in self.protocols:
            try:
                trials[protocol] = list(self._trials(writer, protocol, load, problems))
            except InputError as error:
                trials[protocol] = []
                problems.append(error)
        return Run(trials, tuple(f"writer {writer.name}: {problem}" for problem in problems))

    def _read(self, path: Path) -> Signature:
        if path in self.impostors and path.exists():
            return _read_impostor(path, path.stat().st_mtime_ns)
        return read(path)

    def _trials(
        self,
        writer: Writer,
        protocol: Protocol,
        load: Callable[[Path], Signature],
        problems: list[InputError],
    ) -> Iterator[Trial]:
        if len(writer.genuine) <= protocol.references:
            raise InputError("", f"too few genuine signatures for {protocol.references} references")
        experts = self.experts[protocol]
        strangers = [path for path in self.impostors if path not in writer.genuine]
        known, questioned = _assign(writer, strangers[:_MOST_IMPOSTORS], protocol)
        comparison = Comparison.SHAPE if protocol.as_shape else comparison_of(load(known[0]))

        def fit_to_compare(path: Path) -> Signature:
            if self.report:
                self.report()
            signature = load(path)
            if comparison is Comparison.SHAPE:
                signature = as_ink(signature)
            pen = comparison_of(signature) is Comparison.PEN
            if (pen or isinstance(signature, Scan)) and experts[0] in CATALOGUE[signature.kind]:
                return signature
            raise InputError(path, "not the same kind of signature as the rest of the corpus")

        used: Sequence[Signature] = [fit_to_compare(path) for path in known]
        in_doubt = False
        if self.profile:
            references = choose(used, comparison, self.profile, self.models)
            used, in_doubt = references.used, references.in_doubt
        panel = Panel(used, experts, self.models)
        own = _left_out(used, experts, self.models) if protocol.left_out else {}
        for path, label in questioned:
            try:
                scores = _scores(panel, fit_to_compare(path))
            except InputError as error:
                problems.append(error)
            else:
                yield Trial(
                    writer, known, path, label, comparison, len(used), scores, in_doubt, own
                )


def _scores(panel: Panel, signature: Signature) -> dict[str, float]:
    return {name: float(opinion.score) for name, opinion in panel.hear(signature)[0].items()}


def _left_out(
    known: Sequence[Signature], experts: Sequence[str], models: Models
) -> dict[str, list[float]]:
    """Each reference's scores against the others. Many references are left out a few at a time."""
    found: dict[str, list[float]] = {}
    for start in range(min(len(known), _MOST_LEFT_OUT_ROUNDS) if len(known) > 1 else 0):
        out = known[start::_MOST_LEFT_OUT_ROUNDS]
        panel = Panel([each for each in known if each not in out], experts, models)
        for signature in out:
            for name, score in _scores(panel, signature).items():
                found.setdefault(name, []).append(score)
    return found


@lru_cache(_MOST_IMPOSTORS + 1)
def _read_impostor(path: Path, _stamp: int) -> Signature:
    """Every writer meets the same impostors, so a process keeps them with their features."""
    return read(path)


def _assign(
    writer: Writer, strangers: Sequence[Path], protocol: Protocol
) -> tuple[tuple[Path, ...], list[tuple[Path, Label]]]:
    order = np.arange(len(writer.genuine))
    if protocol.draw is not None:
        np.random.default_rng([protocol.draw, int(writer.fingerprint, 16)]).shuffle(order)
    known = tuple(writer.genuine[index] for index in sorted(order[: protocol.references]))
    groups = {
        Label.GENUINE: [path for path in writer.genuine if path not in known],
        Label.SKILLED: writer.forgeries,
        Label.RANDOM: strangers if protocol.random_forgeries else [],
    }
    return known, [
        (path, label)
        for label, paths in groups.items()
        for path in _spread(paths, protocol.most_questioned)
    ]


def _spread(paths: Sequence[Path], most: int | None) -> Sequence[Path]:
    """At most so many, evenly spaced, since neighbours share a sitting or a forger."""
    if most is None or len(paths) <= most:
        return paths
    return [paths[round(place)] for place in np.linspace(0, len(paths) - 1, most)]
