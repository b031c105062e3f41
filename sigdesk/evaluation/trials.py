"""Runs the experts over a corpus: one trial for each questioned signature."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from sigdesk.engine.panel import Panel
from sigdesk.engine.profiles import Profile
from sigdesk.engine.references import as_ink, choose, comparison_of
from sigdesk.evaluation.corpus import Writer
from sigdesk.formats import read
from sigdesk.fusion.scale import Comparison
from sigdesk.models import SHIPPED, Models
from sigdesk.progress import Progress, silent
from sigdesk.signature import InputError, Signature

_MOST_IMPOSTORS = 20


class Label(StrEnum):
    GENUINE = "genuine"
    SKILLED = "skilled"
    RANDOM = "random"


@dataclass(frozen=True)
class Protocol:
    """The references are a writer's first genuine files, or with `draw` a seeded random choice.

    Questioned are the other genuine files and all forgeries, or at most `most_questioned` of
    each. A random forgery is another writer's last genuine file, from at most 20 writers.
    """

    references: int = 5
    draw: int | None = None
    random_forgeries: bool = True
    most_questioned: int | None = None
    as_shape: bool = False


@dataclass(frozen=True)
class Trial:
    """`references` counts the known signatures that were used. Silent experts have no score."""

    writer: Writer
    known: tuple[Path, ...]
    questioned: Path
    label: Label
    comparison: Comparison
    references: int
    scores: Mapping[str, float]


@dataclass(frozen=True)
class Run:
    """The trials of each protocol, and what could not be judged."""

    trials: Mapping[Protocol, list[Trial]]
    skipped: tuple[str, ...]


def run_trials(
    writers: Sequence[Writer],
    protocols: Sequence[Protocol],
    experts: Sequence[str],
    *,
    profile: Profile | None = None,
    models: Models = SHIPPED,
    progress: Progress = silent,
) -> Run:
    """Score the writers on all cores; `joblib.parallel_config` picks another back end.

    With a `profile`, the references are first checked as that profile does at enrolment.
    """
    from joblib import Parallel, delayed

    impostors = tuple(writer.genuine[-1] for writer in writers[: _MOST_IMPOSTORS + 1])
    jobs = (
        delayed(_writer_trials)(writer, impostors, protocols, experts, profile, models)
        for writer in writers
    )
    trials: dict[Protocol, list[Trial]] = {protocol: [] for protocol in protocols}
    skipped: list[str] = []
    progress(0, len(writers), "Scoring writers")
    for done, run in enumerate(Parallel(n_jobs=-1, return_as="generator")(jobs), 1):
        for protocol, found in run.trials.items():
            trials[protocol] += found
        skipped += run.skipped
        progress(done, len(writers), "Scoring writers")
    return Run(trials, tuple(dict.fromkeys(skipped)))


def _writer_trials(
    writer: Writer,
    impostors: Sequence[Path],
    protocols: Sequence[Protocol],
    experts: Sequence[str],
    profile: Profile | None,
    models: Models,
) -> Run:
    read_own = cache(read)
    strangers = [path for path in impostors if path not in writer.genuine][:_MOST_IMPOSTORS]
    trials: dict[Protocol, list[Trial]] = {}
    skipped = []

    def load(path: Path, as_shape: bool) -> Signature:
        signature = _read_impostor(path, path.stat().st_mtime_ns) if path in impostors else None
        signature = signature or read_own(path)
        shape_only = as_shape or comparison_of(signature) is Comparison.SHAPE
        return as_ink(signature) if shape_only else signature

    for protocol in protocols:
        if len(writer.genuine) <= protocol.references:
            skipped.append(f"writer {writer.name}: too few genuine signatures")
            continue
        known, questioned = _assign(writer, strangers, protocol)
        try:
            used: Sequence[Signature] = [load(path, protocol.as_shape) for path in known]
            comparison = (
                Comparison.SHAPE if protocol.as_shape else comparison_of(read_own(known[0]))
            )
            _require_one_kind(used[0], used)
            if profile:
                used = choose(used, comparison, profile, models).used
            panel = Panel(used, experts, models)
        except InputError as error:
            skipped.append(f"writer {writer.name}: {error}")
            continue
        found = trials[protocol] = []
        for path, label in questioned:
            try:
                signature = load(path, protocol.as_shape)
                _require_one_kind(used[0], [signature])
                opinions, _ = panel.hear(signature)
            except InputError as error:
                skipped.append(f"writer {writer.name}: {error}")
                continue
            scores = {name: float(opinion.score) for name, opinion in opinions.items()}
            found.append(Trial(writer, known, path, label, comparison, len(used), scores))
    return Run(trials, tuple(skipped))


@lru_cache(_MOST_IMPOSTORS + 1)
def _read_impostor(path: Path, _stamp: int) -> Signature:
    """Every writer meets the same impostors, so a process keeps them with their features."""
    return read(path)


def _require_one_kind(first: Signature, others: Sequence[Signature]) -> None:
    for other in others:
        if other.kind is not first.kind:
            raise InputError(other.source, "not the same kind of signature as the first reference")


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
