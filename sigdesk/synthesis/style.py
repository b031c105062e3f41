"""A made-up signature: its letters, its flourish and the habits of the hand that writes it."""

from dataclasses import dataclass

import numpy as np

from sigdesk.signature import Floats
from sigdesk.synthesis.letters import CAPITALS, CONSONANTS, LIFT, SMALL, VOWELS, Move
from sigdesk.synthesis.motor import Plan


@dataclass(frozen=True)
class Hand:
    """Habits that a forger cannot see on paper. `accents` is the pressure on each arc."""

    force: float
    accents: Floats
    azimuth: float
    altitude: float


@dataclass(frozen=True)
class Style:
    """`slant` is a shear, `rise` the baseline's angle in radians, `width` in millimetres."""

    plan: Plan
    hand: Hand
    slant: float
    rise: float
    width: float


def invent_style(rng: np.random.Generator) -> Style:
    x, y, bend = np.array(_moves(rng)).T
    targets = x + 1j * y + 0.06 * (rng.normal(size=len(x)) + 1j * rng.normal(size=len(x)))
    airborne = bend[1:] == LIFT
    bends = np.radians(np.where(airborne, -30, bend[1:]) + rng.normal(0, 9, len(airborne)))
    # Long arcs take little longer than short ones: the hand speeds up instead.
    beats = (0.045 + 0.04 * np.sqrt(np.abs(np.diff(targets)))) * rng.uniform(0.75, 1.0)
    beats *= rng.lognormal(0, 0.13, len(beats)) * np.where(airborne, 1.6, 1)
    return Style(
        Plan(targets, bends, beats, airborne, overlap=rng.uniform(0.36, 0.44)),
        invent_hand(rng, len(beats)),
        slant=rng.uniform(0.05, 0.6),
        rise=rng.uniform(-0.02, 0.14),
        width=rng.uniform(46, 62),
    )


def invent_hand(rng: np.random.Generator, arcs: int) -> Hand:
    return Hand(
        force=rng.uniform(0.42, 0.62),
        accents=rng.lognormal(0, 0.18, arcs),
        azimuth=rng.uniform(110, 160),
        altitude=rng.uniform(45, 65),
    )


def _moves(rng: np.random.Generator) -> list[Move]:
    moves: list[Move] = []
    marks: list[Move] = []
    left = 0.0
    stretch = rng.uniform(0.9, 1.25)
    for letters in (rng.choice([0, 0, 2, 3, 4]), rng.integers(4, 7)):
        size = rng.uniform(1.0, 1.35)
        capital = CAPITALS[rng.choice(list(CAPITALS))]
        moves += [(left + x * size, y * size, bend) for x, y, bend in capital]
        left = max(x for x, _, _ in moves[-len(capital) :]) - 0.1
        if letters and (moves[-1][0] < left - 0.5 or moves[-1][1] > 1.6):
            moves.append((left, 0.2, LIFT))
        # Letters flatten toward the end of a word, as they do in a practised signature.
        fade = rng.uniform(0.84, 0.96)
        for place in range(letters):
            letter = rng.choice(list(CONSONANTS if place % 2 else VOWELS))
            height = fade**place
            moves += [(left + x * stretch, y * height, bend) for x, y, bend in SMALL[letter]]
            marks += _marks(letter, left + 0.6 * stretch, height)
            left = moves[-1][0]
        if letters:
            moves.append((left + 0.7, 0.5, 60))
        left += rng.uniform(1.0, 1.5) if letters else 0.7
    return moves[:-1] + _flourish(rng, moves[-2][0]) + marks[:4]


def _marks(letter: str, x: float, height: float) -> list[Move]:
    """The dot of an i and the bar of a t, which are added last."""
    if letter == "i":
        return [(x - 0.1, 1.7 * height, LIFT), (x + 0.25, 1.8 * height, 0)]
    if letter == "t":
        return [(x - 0.9, 1.3 * height, LIFT), (x + 1.5, 1.6 * height, -10)]
    return []


def _flourish(rng: np.random.Generator, end: float) -> list[Move]:
    back, depth = end * rng.uniform(0.05, 0.4), -rng.uniform(0.8, 1.4)
    flourishes: list[list[Move]] = [
        [(end + 3, 1.1, 35)],
        [(end + 1.3, 0.6, 40), (back, depth - 0.3, -22)],
        [(end + 1.2, 0.7, 40), (back, depth, -18), (end + 1.5, depth - 0.1, -12)],
        [(end + 0.9, 0.6, 60), (back, depth - 0.3, LIFT), (end + 1.5, depth + 0.4, -14)],
        [(end + 1.2, 2.2, 120), (end - 0.6, 1.2, 130), (end + 2.8, 0.2, 50)],
        [(end + 1, 0.8, 40), (end - 0.5, -1.8, -90), (back, depth, -25)],
    ]
    return flourishes[rng.integers(len(flourishes))]
