"""One act of signing: by the owner of a style, or by a forger who has studied it."""

from dataclasses import replace

import numpy as np

from sigdesk.formats.traces import build_trace, contact
from sigdesk.signature import Floats, Trace
from sigdesk.synthesis.motor import Plan, Points, completion, perform, wander
from sigdesk.synthesis.style import Hand, Style, invent_hand

RATE = 100
UNITS_PER_MM = 100
PRESSURE_LEVELS = 1024
DEVICE = "Synthetic pen"

_SWAY = 0.06


def sign(style: Style, rng: np.random.Generator) -> Trace:
    """The owner's signature: fluent, and never quite the same."""
    plan = _varied(style.plan, rng, error=1.1)
    t = np.arange(0, plan.edges[-1] + 0.02, 1 / RATE)
    path = _on_paper(perform(plan, t), style, rng, error=1)
    hand = replace(style.hand, accents=style.hand.accents * rng.lognormal(0, 0.05, len(plan.beats)))
    return _recorded(path, _arc_places(plan, t), plan, hand, rng, taper=0.045)


def forge(style: Style, rng: np.random.Generator) -> Trace:
    """A skilled forgery: the shape is drawn closely, but slowly and in many short pushes."""
    # A forger spells out letters that the owner slurs, and misjudges their proportions.
    plan = _varied(replace(style.plan, overlap=0.75 * style.plan.overlap), rng, error=2.6)
    height = np.exp(0.2 * wander(rng, len(plan.targets), 5))
    plan = replace(plan, targets=plan.targets.real + 1j * height * plan.targets.imag)
    model_t = np.linspace(0, plan.edges[-1], 24 * len(plan.beats))
    model = _on_paper(perform(plan, model_t), style, rng, error=2.2)
    along = np.r_[0, np.cumsum(np.abs(np.diff(model)))]

    corners = np.interp(plan.edges, model_t, along)
    pushes = np.concatenate(
        [
            np.full(parts := 1 + int(arc / rng.uniform(5, 9)), arc / parts)
            for arc in np.diff(corners)
        ]
    )
    beats = (0.05 + 0.03 * np.sqrt(pushes)) * rng.lognormal(0, 0.25, len(pushes))
    beats *= rng.uniform(1.5, 2.3) * plan.edges[-1] / beats.sum()
    t = np.arange(0, beats.sum(), 1 / RATE)
    reached = np.interp(pushes @ completion(beats, 0.42, t), along, model_t)

    tremor = wander(rng, len(t), RATE / 18) + 1j * wander(rng, len(t), RATE / 18)
    path = np.interp(reached, model_t, model) + rng.uniform(0.06, 0.1) * tremor
    hand = invent_hand(rng, len(plan.beats))
    steady = replace(hand, force=hand.force + 0.08, accents=np.sqrt(hand.accents))
    return _recorded(path, _arc_places(plan, reached), plan, steady, rng, taper=0.008)


def _varied(plan: Plan, rng: np.random.Generator, error: float) -> Plan:
    count = len(plan.beats)
    moves = np.diff(plan.targets)
    # Errors along the line add up, while the eye holds the writing to its baseline.
    drift = np.cumsum(np.r_[0, moves.real * rng.normal(0, 0.05, count)])
    reach = np.sqrt(np.abs(np.r_[moves[0], moves]))
    scatter = reach * (0.035 * rng.normal(size=count + 1) + 0.05j * rng.normal(size=count + 1))
    tempo = rng.lognormal(0, 0.05) * rng.lognormal(0, np.where(plan.airborne, 0.15, 0.05))
    return replace(
        plan,
        targets=plan.targets + error * (drift + scatter + 0.05j * wander(rng, count + 1, 8)),
        bends=plan.bends + error * rng.normal(0, 0.09, count) / np.maximum(1, reach[1:]),
        beats=plan.beats * tempo,
        overlap=plan.overlap * rng.lognormal(0, 0.03 * error),
    )


def _on_paper(path: Points, style: Style, rng: np.random.Generator, error: float) -> Points:
    """From the plan's units to millimetres, with the slant and size of the day."""
    slant, rise, size, height = error * rng.normal(0, (0.03, 0.014, 0.035, 0.03))
    y = path.imag * (1 + height)
    sheared = path.real + (style.slant + slant) * y + 1j * y
    scale = style.width * (1 + size) / np.ptp(style.plan.targets.real)
    return _swayed(scale * sheared, rng.spawn(1)[0]) * np.exp(1j * (style.rise + rise))


def _swayed(path: Points, rng: np.random.Generator) -> Points:
    """The hand shifts as it writes. Without that, two signatures can superimpose like copies."""
    spread = np.sqrt(path.real.std() * path.imag.std())
    phase, way = rng.uniform(0, 2 * np.pi, (2, 3, 1))
    along = path.real / path.real.std() * np.array([[1.6], [2.4], [3.4]])
    return path + _SWAY * spread * (np.sin(along + phase) * np.exp(1j * way)).sum(axis=0)


def _arc_places(plan: Plan, t: Floats) -> Floats:
    """Where in the plan each time lies: 2.5 is halfway through the third arc's beat."""
    return np.interp(t, plan.edges, np.arange(len(plan.edges)))


def _recorded(
    path: Points, places: Floats, plan: Plan, hand: Hand, rng: np.random.Generator, taper: float
) -> Trace:
    """What a tablet reports. Pressure builds and fades over `taper` seconds at each stroke end."""
    count, arcs = len(path), len(plan.beats)
    t = np.arange(count) / RATE
    down = ~plan.airborne[np.minimum(places.astype(int), arcs - 1)]
    lifted = np.r_[-1 / RATE, t[~down], count / RATE]
    landed = np.abs(t[:, None] - lifted).min(axis=1)
    heading = np.gradient(path)
    downstroke = -heading.imag / (np.abs(heading) + 0.1)
    pressure = (
        hand.force
        * rng.lognormal(0, 0.06)
        * np.interp(places, np.arange(arcs) + 0.5, hand.accents)
        * (1 + 0.22 * downstroke + 0.04 * wander(rng, count, 12))
        * -np.expm1(-landed / taper)
    )
    across = (path.real - path.real.mean()) / np.ptp(path.real)
    upward = (path.imag - path.imag.mean()) / np.ptp(path.imag)
    return build_trace(
        np.round((path.real - path.real.min()) * UNITS_PER_MM),
        np.round((path.imag.max() - path.imag) * UNITS_PER_MM),
        contact(down),
        t=t,
        pressure=np.ceil(pressure.clip(0, 1) * PRESSURE_LEVELS) / PRESSURE_LEVELS,
        azimuth=np.round(hand.azimuth + 12 * across + 2 * wander(rng, count, 60), 1),
        altitude=np.round(hand.altitude - 7 * upward + 1.2 * wander(rng, count, 60), 1),
        units_per_mm=UNITS_PER_MM,
        device=DEVICE,
    )
