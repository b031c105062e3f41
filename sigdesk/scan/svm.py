"""Support vector machines with a Gaussian kernel, small enough to fit while a signer enrols.

They are solved here because importing scikit-learn takes longer than a cold verification may.
"""

from dataclasses import dataclass

import numpy as np

from sigdesk.signature import Floats, Ints

# How much of the references' own left-out score is taken off, so that one threshold suits
# steady and unsteady signers. A few references estimate it too roughly to take it all.
OWN_SHARE = 0.5

_FIRST_RIVALS = 30
_MOST_ROUNDS = 50


@dataclass(frozen=True, eq=False)
class Svm:
    vectors: Floats
    weights: Floats
    bias: float
    gamma: float

    def __call__(self, rows: Floats) -> Floats:
        return (
            np.exp(-self.gamma * squared_distances(rows, self.vectors)) @ self.weights + self.bias
        )


def squared_distances(a: Floats, b: Floats) -> Floats:
    return np.maximum(np.vecdot(a, a)[:, None] + np.vecdot(b, b) - 2 * (a @ b.T), 0)


def kernel_gamma(rows: Floats) -> float:
    """The gamma at which two typical rows have a kernel value of 1/e."""
    apart = squared_distances(rows, rows)[np.triu_indices(len(rows), 1)]
    return 1 / max(float(np.median(apart)), 1e-6)


def fit_signer(own: Floats, others: Floats, gamma: float, cost: float) -> Svm:
    """An SVM for the signer's rows against others', shifted to be comparable across signers."""
    rows = np.vstack([own, others])
    kernel = np.exp(-gamma * squared_distances(rows, rows)).astype(float)
    support, weights, bias, left_out = solve(kernel, len(own), cost)
    level = left_out.mean() if len(own) > 1 else 0
    return Svm(rows[support], weights, float(bias - OWN_SHARE * level), gamma)


def solve(kernel: Floats, positives: int, cost: float) -> tuple[Ints, Floats, float, Floats]:
    """Minimise |w|² + cost · Σ slack². The first rows are positive; both classes weigh alike.

    With squared slacks, the rows inside the margin determine the solution by one linear system,
    so it is solved until those rows stop changing. The same system gives each positive row's score
    had it been left out (the span estimate). Returns the support rows, their weights, the bias and
    those scores.
    """
    labels = np.where(np.arange(len(kernel)) < positives, 1.0, -1.0)
    ridge = np.where(labels > 0, positives / (len(kernel) - positives), 1) / cost
    inside = labels > 0
    nearest = np.argsort(-kernel[:positives, positives:].sum(axis=0))[:_FIRST_RIVALS]
    inside[positives + nearest] = True
    for _ in range(_MOST_ROUNDS):
        support = np.flatnonzero(inside)
        system = np.ones((len(support) + 1,) * 2)
        system[:-1, :-1] = kernel[np.ix_(support, support)] + np.diag(ridge[support])
        system[-1, -1] = 0
        solution = np.linalg.solve(system, np.append(labels[support], 0))
        scores = kernel[:, support] @ solution[:-1] + solution[-1]
        inside = labels * scores < 1
        if np.array_equal(np.flatnonzero(inside), support):
            break
    pull = solution[:-1] / np.maximum(np.linalg.inv(system).diagonal()[:-1], 1e-9)
    scores[support] = labels[support] - pull
    return support, solution[:-1], float(solution[-1]), scores[:positives]
