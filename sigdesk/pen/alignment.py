"""Dynamic time warping of two sequences, on dtaidistance's C code."""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Self

import numpy as np
from dtaidistance import dtw_cc

from sigdesk.signature import Floats, Ints


@dataclass(frozen=True)
class Path:
    """Step i pairs sample `questioned[i]` with sample `known[i]`. Neither ever goes back."""

    questioned: Ints
    known: Ints

    def reversed(self) -> Self:
        return type(self)(self.known, self.questioned)

    def gaps(self, questioned: Floats, known: Floats) -> Floats:
        """Questioned minus known rows, at each step."""
        return questioned.take(self.questioned, axis=0) - known.take(self.known, axis=0)

    def per_questioned(self, values: Floats) -> Floats:
        """The mean of per-step values, (steps, ...), at each questioned sample."""
        firsts, counts = self._runs
        return (np.add.reduceat(values, firsts).T / counts).T

    @cached_property
    def _runs(self) -> tuple[Ints, Ints]:
        counts = np.bincount(self.questioned)
        return np.cumsum(counts) - counts, counts


def align(questioned: Floats, known: Floats, penalty: float = 0.0) -> Path:
    """The cheapest path under squared distance. Each step in one sequence only costs penalty².

    The path strays by at most a quarter of the shorter sequence beyond what their lengths demand.
    """
    pairs = dtw_cc.warping_path_ndim(
        np.ascontiguousarray(questioned, dtype=np.float64),
        np.ascontiguousarray(known, dtype=np.float64),
        known.shape[1],
        penalty=penalty,
        window=5 + min(len(questioned), len(known)) // 4,
    )
    flat = np.fromiter(chain.from_iterable(pairs), np.intp, 2 * len(pairs))
    return Path(flat[::2].copy(), flat[1::2].copy())
