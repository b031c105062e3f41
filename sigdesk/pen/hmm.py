"""The local expert of the pen paper: a hidden Markov model of the 14 time functions."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from sigdesk.expert import Abstain, Opinion
from sigdesk.models import Models
from sigdesk.pen.alignment import align
from sigdesk.pen.markov import LeftToRight
from sigdesk.pen.time_functions import TimeFunctions, time_functions
from sigdesk.signature import Floats, Ints, Trace

# Per sample and function: how much less likely a signer's next signature is than the only known.
SINGLE_OPTIMISM = 0.17


@dataclass(frozen=True)
class HmmExplanation:
    """Per-sample arrays follow `questioned.motion`, whose `points` lie on the trace.

    `likelihood` is the mean log likelihood per sample, and `expected` is the same for the known
    signatures, each left out of the model in turn.
    """

    questioned: TimeFunctions
    known: tuple[TimeFunctions, ...]
    likelihood: float
    expected: float
    model: LeftToRight = field(repr=False)

    @property
    def states(self) -> Ints:
        """The most likely state at each sample."""
        return self._decoded[0]

    @property
    def sample_likelihoods(self) -> Floats:
        """Each sample's log likelihood in that state."""
        return self._decoded[1]

    @cached_property
    def warped(self) -> Floats:
        """The known signatures' functions in the questioned time, (known, samples, functions)."""
        values = self.questioned.values
        paths = ((align(values, known.values), known.values) for known in self.known)
        return np.array([path.per_questioned(theirs[path.known]) for path, theirs in paths])

    @property
    def band(self) -> tuple[Floats, Floats]:
        """The lowest and highest known value of each function at each questioned sample."""
        return self.warped.min(axis=0), self.warped.max(axis=0)

    @cached_property
    def _decoded(self) -> tuple[Ints, Floats]:
        return self.model.align(self.questioned.values)


class _Fitted:
    def __init__(self, known: Sequence[Trace], with_pressure: bool) -> None:
        self.known = tuple(time_functions(trace, with_pressure) for trace in known)
        sequences = [functions.values for functions in self.known]
        self.model = LeftToRight().learn(sequences)
        if len(known) == 1:
            optimism = SINGLE_OPTIMISM * sequences[0].shape[1]
            self.expected = self.model.likelihood(sequences[0]) - optimism
        else:
            left_out = [self.model.without(i).likelihood(s) for i, s in enumerate(sequences)]
            self.expected = float(np.median(left_out))
        if not np.isfinite(self.expected):
            raise Abstain("no hidden Markov model could be fitted to the known signatures")


class Hmm:
    """The log likelihood per sample and function; if `normalised`, less the signer's usual one."""

    def __init__(self, known: Sequence[Trace], models: Models, normalised: bool = True) -> None:
        self._known, self._normalised = tuple(known), normalised
        self._has_pressure = all(time_functions(t).motion.pressure is not None for t in known)
        self._fitted = _Fitted(known, self._has_pressure)

    @cached_property
    def _without_pressure(self) -> _Fitted:
        return _Fitted(self._known, with_pressure=False)

    def compare(self, questioned: Trace) -> Opinion[HmmExplanation]:
        functions = time_functions(questioned, self._has_pressure)
        # A function that never changes is standardised to zero, which every model finds likely.
        if np.abs(functions.values).max(axis=0).min() < 0.5:
            raise Abstain("the pen's direction or speed never changes")
        lacks_pressure = self._has_pressure and functions.motion.pressure is None
        fitted = self._without_pressure if lacks_pressure else self._fitted
        likelihood = fitted.model.likelihood(functions.values)
        score = likelihood - fitted.expected if self._normalised else likelihood
        explanation = HmmExplanation(
            functions, fitted.known, likelihood, fitted.expected, fitted.model
        )
        return Opinion(score / len(functions.names), explanation)
