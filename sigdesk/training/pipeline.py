"""Rebuilds the models from corpora: first the experts, then fusion and calibration."""

import json
import shutil
from collections.abc import Collection, Sequence
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from sigdesk.engine.profiles import PROFILES
from sigdesk.evaluation import provenance
from sigdesk.evaluation.corpus import Split, Writer, open_corpus, split
from sigdesk.evaluation.trials import Trial, run_trials
from sigdesk.formats import read
from sigdesk.fusion.scale import Comparison
from sigdesk.models import SHIPPED, Models
from sigdesk.progress import Progress
from sigdesk.signature import InputError, Kind
from sigdesk.training import fusion
from sigdesk.training.pen_steps import STEPS as PEN_STEPS

SCAN_NETWORK_STEPS = ("scan_network", "scan_line_network")
EXPERT_STEPS = {Kind.SCAN: ("scan_classic", *SCAN_NETWORK_STEPS), Kind.PEN: PEN_STEPS}
FUSION_STEPS = {f"fusion_{comparison}": comparison for comparison in Comparison}
STEPS = (*EXPERT_STEPS[Kind.SCAN], *EXPERT_STEPS[Kind.PEN], *FUSION_STEPS, "pages")
NETWORK_STEPS = {*SCAN_NETWORK_STEPS, "pen_network", "pages"}

# Few writers are scored under more choices of references, up to about this many enrolments.
_ENROLMENTS = 60


def train(
    corpora: Sequence[Path],
    out: Path,
    progress: Progress,
    *,
    only: Collection[str] = (),
    render: Sequence[Path] = (),
    pages: Path | None = None,
) -> list[str]:
    """Write a whole set of models to `out`, and return the steps that ran.

    What these corpora cannot train starts as a copy of the shipped model, as do the networks
    when torch is not installed. The pen corpora in `render` also teach the scan networks. The
    network that finds signatures is trained only when there is a folder of `pages`.
    """
    if unknown := set(only) - set(STEPS):
        raise InputError(min(unknown), f"no such step; choose from {', '.join(STEPS)}")
    if not find_spec("torch") and (networks := NETWORK_STEPS & set(only)):
        raise InputError(min(networks), "this step needs the `train` extra to be installed")
    wanted = set(only or STEPS) - (set() if find_spec("torch") else NETWORK_STEPS)
    splits = _splits(corpora)
    rendered = split(map(open_corpus, render)).fit
    _start_from_shipped(out)

    done = []
    for kind, parts in splits.items():
        _record(out, (*parts.fit, *parts.calibration, *rendered))
        for step in (step for step in EXPERT_STEPS[kind] if step in wanted):
            writers = parts.fit + (rendered if step in SCAN_NETWORK_STEPS else ())
            import_module(f"sigdesk.training.{step}").train(writers, out, progress)
            done.append(step)
    for step, comparison in FUSION_STEPS.items():
        kind = Kind.SCAN if comparison is Comparison.SCAN else Kind.PEN
        if step in wanted and kind in splits:
            _fuse(splits[kind], comparison, out, progress)
            done.append(step)
    if pages and "pages" in wanted:
        fit = [writer for parts in splits.values() for writer in parts.fit]
        import_module("sigdesk.training.pages").train(pages, out, progress, writers=fit)
        done.append("pages")
    return done


def _splits(corpora: Sequence[Path]) -> dict[Kind, Split]:
    by_kind: dict[Kind, list[tuple[Writer, ...]]] = {}
    for folder in corpora:
        writers = open_corpus(folder)
        by_kind.setdefault(read(writers[0].genuine[0]).kind, []).append(writers)
    splits = {kind: split(group) for kind, group in by_kind.items()}
    for kind, parts in splits.items():
        if not parts.calibration:
            cause = "training needs a corpus with at least 4 writers who have forgeries"
            raise InputError(by_kind[kind][0][0].corpus, cause)
    return splits


def _start_from_shipped(out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    for model in SHIPPED.folder.glob("*.*"):
        if not (out / model.name).exists():
            shutil.copyfile(model, out / model.name)


def _record(out: Path, writers: Sequence[Writer]) -> None:
    """Add to the writers already listed, since models of theirs may remain in `out`."""
    path = out / f"{provenance.MODEL}.json"
    seen = json.loads(path.read_bytes()) if path.exists() else {}
    for writer in writers:
        seen[writer.corpus] = sorted({*seen.get(writer.corpus, ()), writer.fingerprint})
    path.write_text(json.dumps(seen, sort_keys=True), encoding="utf-8")


def _fuse(parts: Split, comparison: Comparison, out: Path, progress: Progress) -> None:
    experts = list(dict.fromkeys(n for p in PROFILES.values() for n in p.experts(comparison)))

    def score(writers: Sequence[Writer], draws: int) -> list[Trial]:
        protocols = fusion.protocols(comparison, draws)
        run = run_trials(writers, protocols, experts, models=Models(out), progress=progress)
        return [trial for trials in run.trials.values() for trial in trials]

    draws = 0 if comparison is Comparison.SHAPE else _ENROLMENTS // len(parts.calibration) - 1
    calibration, test = score(parts.calibration, max(0, min(draws, 2))), score(parts.test, 0)
    for profile in PROFILES.values():
        fusion.train(calibration, test, profile, comparison, out)
