"""How sure an equal error rate is, by balanced repeated replicates.

One writer's signatures succeed and fail together, so the replicates are halves of the writers, and
an interval says what other writers like these would give. `single_queries` has the scan paper's
replicates, which keep every writer and take one signature of each.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from sigdesk.evaluation.metrics import crossing, eer
from sigdesk.signature import Floats

type Classes = tuple[Floats, Floats]  # genuine scores, forged scores

CONFIDENCE = 0.95
FEWEST_WRITERS = 4
_HALF_SAMPLES = 512
_MOST_THRESHOLDS = 500
_SINGLE_QUERY_REPLICATES = 1000


@lru_cache(4)
def half_samples(writers: int) -> Floats:
    """A row of writers' weights per replicate: of each pair, one counts twice and one not at all.

    A Hadamard matrix says which, so every two pairs meet in each combination equally often. The
    pairing is arbitrary, so several are stacked. An odd writer out counts once.
    """
    pairs = writers // 2
    order = 2 ** pairs.bit_length()
    parity = np.bitwise_count(np.arange(order)[:, None] & np.arange(1, pairs + 1)) % 2
    block = np.hstack([2.0 * parity, 2.0 - 2 * parity, np.ones((order, writers % 2))])
    random = np.random.default_rng(0)
    pairings = max(_HALF_SAMPLES // order, 1)
    return np.vstack([block[:, random.permutation(writers)] for _ in range(pairings)])


def standard_errors(writers: Sequence[Classes]) -> tuple[float, float] | None:
    """Those of the global EER and of the mean per-writer EER. None with too few writers."""
    if len(writers) < FEWEST_WRITERS:
        return None
    return _error(_global_eers(writers), len(writers)), _error(_mean_eers(writers), len(writers))


def interval(rate: float, error: float, writers: int, trials: int) -> tuple[float, float]:
    """Wilson's interval, for as many independent trials as would give this standard error.

    Unlike rate ± error, it stays within 0 to 100 and does not shrink to a point at a rate of 0.
    """
    share, variance = rate / 100, (error / 100) ** 2
    count = min(trials, share * (1 - share) / variance) if variance and 0 < share < 1 else trials
    sizes, within = _student(writers - 1)
    pull = np.interp(CONFIDENCE, within, sizes) ** 2 / count
    reach = np.sqrt(pull * share * (1 - share) + pull**2 / 4)
    low, high = (100 * (share + pull / 2 + side * reach) / (1 + pull) for side in (-1, 1))
    return max(round(float(low), 9), 0.0), min(float(high), 100.0)


def p_value(
    first: Sequence[Classes], second: Sequence[Classes], *, per_writer: bool = False
) -> float | None:
    """Two-tailed, for "both have the same EER", from the same replicates of both."""
    if len(first) < FEWEST_WRITERS:
        return None
    replicates = _mean_eers if per_writer else _global_eers
    differences = np.round(replicates(first) - replicates(second), 9)
    if not (error := _error(differences, len(first))):
        return float(differences[0] == 0)
    return 1 - float(np.interp(abs(differences[0]) / error, *_student(len(first) - 1)))


def single_queries(writers: Sequence[Classes]) -> Floats:
    """The EER of 1000 replicates, each of one genuine and one forged score per writer.

    A writer's scores take equal turns. The choice depends only on how many there are, so two
    methods scored on the same trials get the same replicates.
    """
    random = np.random.default_rng(0)
    turns = np.arange(_SINGLE_QUERY_REPLICATES)
    genuine, forged = (
        np.column_stack([own[random.permutation(turns) % len(own)] for own in side])
        for side in zip(*writers, strict=True)
    )
    return np.array([eer(*both) for both in zip(genuine, forged, strict=True)])


def central_range(replicates: Floats) -> tuple[float, float]:
    """Where 95% of the replicates lie."""
    low, high = np.quantile(replicates, [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2])
    return float(low), float(high)


@lru_cache(4)
def _student(freedom: int) -> tuple[Floats, Floats]:
    """Values of Student's t, and the chance of one no larger in size.

    SciPy has this, but importing it would leave every other core idle for a quarter of a second.
    """
    edges = np.linspace(0, np.pi / 2, 20_000)
    areas = np.cumsum(np.cos((edges[1:] + edges[:-1]) / 2) ** (freedom - 1))
    return np.sqrt(freedom) * np.tan(edges), np.append(0, areas / areas[-1])


def _weights(writers: int) -> Floats:
    """The whole sample, and then its half samples."""
    return np.vstack([np.ones(writers), half_samples(writers)])


def _error(values: Floats, writers: int) -> float:
    paired = writers - writers % 2
    return float(np.sqrt(np.mean((values[1:] - values[0]) ** 2) * writers / paired))


def _mean_eers(writers: Sequence[Classes]) -> Floats:
    return _weights(len(writers)) @ [eer(*both) for both in writers] / len(writers)


def _global_eers(writers: Sequence[Classes]) -> Floats:
    """All replicates in two matrix products, on a limited number of thresholds."""
    distinct = np.unique(np.concatenate([side for both in writers for side in both]))
    thresholds = np.append(distinct[:: len(distinct) // _MOST_THRESHOLDS + 1], np.inf)
    rejected_genuine, rejected_forged = (
        _weights(len(writers)) @ [np.searchsorted(np.sort(own), thresholds) for own in side]
        for side in zip(*writers, strict=True)
    )
    return 100 * crossing(
        1 - rejected_forged / rejected_forged[:, -1:], rejected_genuine / rejected_genuine[:, -1:]
    )
