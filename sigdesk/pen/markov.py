"""A left-to-right hidden Markov model with Gaussian mixtures, on hmmlearn's algorithms.

hmmlearn's own GMMHMM starts from ten runs of k-means, ignores its variance floor when it
re-estimates, and does not keep each sequence's statistics, which leaving one out needs.
"""

from collections.abc import Sequence
from copy import copy
from typing import Any, Self

import numpy as np
from hmmlearn.base import BaseHMM

from sigdesk.signature import Floats, Ints

STATES = 4
MIXTURES = 16
ITERATIONS = 3
# Each Gaussian starts from this many imaginary samples of the standardised functions.
PRIOR_SAMPLES = 4.0
VARIANCE_FLOOR = 0.1


class LeftToRight(BaseHMM):
    """No state can be skipped. The Gaussians are diagonal."""

    def __init__(self, states: int = STATES, mixtures: int = MIXTURES) -> None:
        super().__init__(states)
        self.states, self.mixtures = states, mixtures

    def learn(self, sequences: Sequence[Floats]) -> Self:
        """Start from equal slices of time, then re-estimate by Baum-Welch."""
        stay = 1 - self.states / max(np.mean([len(s) for s in sequences]), 2 * self.states)
        self.startprob_ = np.eye(self.states)[0]
        self.transmat_ = stay * np.eye(self.states) + (1 - stay) * np.eye(self.states, k=1)
        self.transmat_[-1, -1] = 1
        slices = np.eye(self.states * self.mixtures)
        shares = [slices[np.arange(len(s)) * len(slices) // len(s)] for s in sequences]
        self._estimate([share.T @ _powers(s) for share, s in zip(shares, sequences, strict=True)])
        for _ in range(ITERATIONS):
            self._estimate([self._expected_moments(s) for s in sequences])
        return self

    def without(self, index: int) -> Self:
        """The model re-estimated from the statistics of all sequences but one."""
        model = copy(self)
        model._estimate(np.delete(self._moments, index, axis=0))
        return model

    def likelihood(self, sequence: Floats) -> float:
        """The log likelihood per sample."""
        return self._score_log(sequence, compute_posteriors=False)[0] / len(sequence)

    def align(self, sequence: Floats) -> tuple[Ints, Floats]:
        """The most likely state of each sample, and the sample's log likelihood in it."""
        _, states = self.decode(sequence)
        return states, self._compute_log_likelihood(sequence)[np.arange(len(states)), states]

    def _estimate(self, moments: Sequence[Floats] | Floats) -> None:
        self._moments = np.array(moments)
        total = self._moments.sum(axis=0)
        count, (sums, squares) = total[:, :1], np.hsplit(total[:, 1:], 2)
        means = sums / (count + 0.1)
        scatter = np.maximum(squares - sums * means, 0)
        variances = np.maximum((scatter + PRIOR_SAMPLES) / (count + PRIOR_SAMPLES), VARIANCE_FLOOR)
        weights = (count + 1).reshape(self.states, self.mixtures)
        weights = weights / weights.sum(axis=1, keepdims=True)
        spread = (np.log(2 * np.pi * variances) + means**2 / variances).sum(axis=1)
        constant = np.log(weights).ravel() - 0.5 * spread
        self._coefficients = np.column_stack([constant, means / variances, -0.5 / variances]).T

    def _expected_moments(self, sequence: Floats) -> Floats:
        _, in_state = self._score_log(sequence, compute_posteriors=True)
        log_densities, likelihoods = self._emissions(sequence)
        shares = in_state[..., None] * np.exp(log_densities - likelihoods[..., None])
        return shares.reshape(len(sequence), -1).T @ _powers(sequence)

    def _emissions(self, sequence: Floats) -> tuple[Floats, Floats]:
        shape = (len(sequence), self.states, self.mixtures)
        log_densities = (_powers(sequence) @ self._coefficients).reshape(shape)
        top = log_densities.max(axis=2)
        return log_densities, top + np.log(np.exp(log_densities - top[..., None]).sum(axis=2))

    def _compute_log_likelihood(self, X: Any) -> Floats:
        return self._emissions(X)[1]


def _powers(sequence: Floats) -> Floats:
    return np.column_stack([np.ones(len(sequence)), sequence, sequence**2])
