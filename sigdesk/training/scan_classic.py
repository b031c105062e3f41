"""Trains the scan paper's system: patterns, cohort, priors, SIFT histograms and global SVMs.

Nothing that it writes holds a position finer than a zone, so no signature can be redrawn from it.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sigdesk.evaluation.corpus import Writer
from sigdesk.expert import Abstain
from sigdesk.formats import read
from sigdesk.progress import Progress, steps
from sigdesk.scan.alignment import align
from sigdesk.scan.descriptors import DESCRIPTORS, MODEL, VARIANTS, Descriptor, Features, features
from sigdesk.scan.gsvm import DIFFERENCE_STEP, GLOBAL_DESCRIPTORS, differences, model_key
from sigdesk.scan.lbp import Patterns
from sigdesk.scan.sift import Keypoints, keypoints, match
from sigdesk.scan.svm import kernel_gamma, squared_distances
from sigdesk.scan.usvm import COHORT_STEP
from sigdesk.scan.zones import KnownZones
from sigdesk.signature import Floats, InputError, Scan

# These bound the size of the files and the time to enrol. More of either gained nothing.
MOST_WRITERS = 150
REFERENCES = 5
QUERIES = 4  # of each class, per writer

_SMALLEST_PRIOR = 1e-3
_SIFT_WIDTH = 0.5
_GLOBAL_WIDTH = 0.25
_VARIANT_ONLY = ("/lbp-0", "/lbp-1", "unaligned/")

type Arrays = dict[str, NDArray[Any]]


@dataclass(frozen=True)
class _Sample:
    """What training uses of one writer."""

    known: list[Features]
    genuine: list[Features]
    forged: list[Features]
    keypoints: list[Keypoints]  # of two genuine signatures, or none


def train(writers: Sequence[Writer], out: Path, progress: Progress) -> None:
    random = np.random.default_rng(0)
    chosen = _in_turn([writer for writer in writers if len(writer.genuine) > 1])[:MOST_WRITERS]
    if len(chosen) < 2:
        raise InputError("", "training needs two writers who have two genuine scans each")
    samples = [_sample(writer, random) for writer in steps(chosen, progress, "Reading scans")]
    if not any(sample.forged for sample in samples):
        # Without imitations, other people's signatures are the only forgeries there are.
        for index, sample in enumerate(samples):
            sample.forged.extend(samples[index - 1].genuine)

    patterns = _patterns(samples)
    arrays: Arrays = {"patterns": np.stack([patterns.genuine, patterns.forged])}
    for descriptor in steps(list(DESCRIPTORS.values()), progress, "Building the cohort"):
        arrays |= _population(samples, descriptor, patterns)
    arrays |= _sift(samples)
    arrays |= _global_svms(samples, patterns, arrays, progress)

    variants = {key: arrays[key] for key in arrays if any(part in key for part in _VARIANT_ONLY)}
    main = {key: array for key, array in arrays.items() if key not in variants}
    out.mkdir(parents=True, exist_ok=True)
    np.savez_compressed(out / f"{MODEL}.npz", allow_pickle=False, **main)
    np.savez_compressed(out / f"{VARIANTS}.npz", allow_pickle=False, **variants)


def _in_turn(writers: Sequence[Writer]) -> list[Writer]:
    """One writer from each corpus in turn, so that the largest does not crowd out the others."""
    corpora = dict.fromkeys(writer.corpus for writer in writers)
    rounds = zip_longest(*([each for each in writers if each.corpus == name] for name in corpora))
    return [writer for turn in rounds for writer in turn if writer]


def _sample(writer: Writer, random: np.random.Generator) -> _Sample:
    def some(paths: Sequence[Path]) -> list[Features]:
        return [
            features(_scan(paths[i])) for i in map(int, random.permutation(len(paths))[:QUERIES])
        ]

    references = min(REFERENCES, len(writer.genuine) - 1)
    first = [_scan(path) for path in writer.genuine[: max(references, 2)]]
    pair: list[Keypoints] = []
    with suppress(Abstain):
        pair = [keypoints(scan) for scan in first[:2]]
    return _Sample(
        known=[features(scan) for scan in first[:references]],
        genuine=some(writer.genuine[references:]),
        forged=some(writer.forgeries),
        keypoints=pair,
    )


def _scan(path: Path) -> Scan:
    if not isinstance(signature := read(path), Scan):
        raise InputError(path, "this is a pen trace, in a corpus of scans")
    return signature


def _patterns(samples: Sequence[_Sample]) -> Patterns:
    """Both classes come from the same writers, or the difference would be between scripts."""
    both = [sample for sample in samples if sample.forged]
    genuine = [each.lbp.frequencies for sample in both for each in sample.genuine]
    forged = [each.lbp.frequencies for sample in both for each in sample.forged]
    return Patterns(np.mean(genuine, axis=0), np.mean(forged, axis=0))


def _population(samples: Sequence[_Sample], descriptor: Descriptor, patterns: Patterns) -> Arrays:
    """The cohort, its kernel width, and how much each bin varies within a writer."""
    writers = [
        np.stack([descriptor.histograms(each, patterns) for each in sample.known + sample.genuine])
        for sample in samples
    ]
    variance = np.mean([histograms.var(axis=0, ddof=1) for histograms in writers], axis=0)
    cohort = np.stack([histograms[-1].ravel() for histograms in writers])
    return {
        f"cohort/{descriptor.name}": _bytes(cohort, COHORT_STEP),
        f"gamma/{descriptor.name}": np.array(kernel_gamma(cohort)),
        f"prior/{descriptor.name}": (np.sqrt(variance) + _SMALLEST_PRIOR).astype(np.float16),
    }


def _sift(samples: Sequence[_Sample]) -> Arrays:
    pairs = [sample.keypoints for sample in samples if sample.keypoints]
    if len(pairs) < 2:
        raise InputError("", "training needs two writers whose signatures have SIFT keypoints")
    firsts, seconds = zip(*pairs, strict=True)
    same, different = (
        np.stack([match(first, seconds[index - step]).vector for index, first in enumerate(firsts)])
        for step in (0, 1)
    )
    gamma = np.array(_SIFT_WIDTH * kernel_gamma(different))
    return {"sift/same": same, "sift/different": different, "gamma/sift": gamma}


def _global_svms(
    samples: Sequence[_Sample], patterns: Patterns, priors: Arrays, progress: Progress
) -> Arrays:
    rows: dict[str, list[Floats]] = {}
    labels: list[bool] = []
    for sample in steps(samples, progress, "Aligning pairs for the global SVMs"):
        zones = [
            KnownZones.of(DESCRIPTORS[name], sample.known, patterns, priors[f"prior/{name}"])
            for name in GLOBAL_DESCRIPTORS
        ]
        for index, plain in enumerate(sample.genuine + sample.forged):
            labels.append(index < len(sample.genuine))
            reference = index % len(sample.known)
            moved = Features(align(plain, sample.known[reference]).aligned)
            for known in zones:
                for aligned, questioned in ((False, plain), (True, moved)):
                    row = differences(known.descriptor.histograms(questioned, patterns), known)
                    key = model_key(known.descriptor.name, aligned)
                    rows.setdefault(key, []).append(row[reference])
    return {
        f"{key}/{part}": array
        for key, examples in rows.items()
        for part, array in _global_svm(np.stack(examples), labels).items()
    }


def _global_svm(rows: Floats, labels: Sequence[bool]) -> Arrays:
    from sklearn.svm import SVC

    stored = _bytes(rows, DIFFERENCE_STEP)
    rows = stored * np.float32(DIFFERENCE_STEP)
    gamma = _GLOBAL_WIDTH * kernel_gamma(rows)
    kernel = np.exp(-gamma * squared_distances(rows, rows))
    svm = SVC(kernel="precomputed", class_weight="balanced").fit(kernel, labels)
    return {
        "vectors": stored[svm.support_],
        "weights": svm.dual_coef_[0],
        "bias": svm.intercept_[0],
        "gamma": np.array(gamma),
    }


def _bytes(values: Floats, step: float) -> NDArray[np.uint8]:
    return np.rint(values / step).astype(np.uint8)
