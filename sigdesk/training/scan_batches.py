"""Training batches for the scan networks: centrelines, with pen and hand varied."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from sigdesk.evaluation.corpus import Writer
from sigdesk.formats import read
from sigdesk.progress import Progress, steps
from sigdesk.scan import canvas
from sigdesk.scan.centreline import centreline
from sigdesk.scan.ink import Redrawn, ink
from sigdesk.scan.line_network import readings
from sigdesk.signature import Floats, InputError, Ints, Scan, Trace

WRITERS, GENUINE, FORGED = 4, 5, 3  # per batch, and per writer in it

# A broader pen closes loops and merges strokes. Each signature is thinned after growing its
# ink by each of these radii, so that neither says anything about who wrote it.
_PEN_RADII = (0, 1.5, 3)
_PEN_SHARES = (0.6, 0.25, 0.15)

type Drawing = tuple[Floats, Ints]  # x, y and readings of all points, and the length of each path
type Pens = tuple[Drawing, ...]
# From placed points, lengths of paths and readings, to a canvas as (channel, rows, columns).
type Painter = Callable[[Floats, Ints, Floats, canvas.Shape, np.random.Generator], Floats]


@dataclass(frozen=True)
class Hand:
    """One writer's centrelines."""

    corpus: str
    genuine: list[Pens]
    forged: list[Pens]
    aspect: float


def load(writers: Sequence[Writer], cache: Path, progress: Progress) -> list[Hand]:
    """The writers' centrelines, kept in `cache` so that a resumed run starts at once."""
    cache.mkdir(parents=True, exist_ok=True)
    hands = []
    for writer in steps(writers, progress, "Tracing centrelines"):
        genuine = _cached(writer.genuine, cache / f"{writer.fingerprint}-genuine.npz")
        forged = _cached(writer.forgeries, cache / f"{writer.fingerprint}-forged.npz")
        if len(genuine) >= 2:
            points = (pens[0][0][:, :2].astype(np.float32) for pens in genuine)
            aspect = np.median([*map(canvas.aspect, points)])
            hands.append(Hand(writer.corpus, genuine, forged, float(aspect)))
    return hands


def batch(
    hands: Sequence[Hand], paint: Painter, bending: float, rng: np.random.Generator
) -> Floats:
    """Canvases as (writer, genuine then forged, channel, rows, columns), all of one shape."""
    sizes = Counter(hand.corpus for hand in hands)
    # Small corpora are drawn more often than their size, or two scripts would be all it learns.
    weight = np.array([(1 if h.forged else 0.15) / sizes[h.corpus] ** 0.35 for h in hands])
    shapes = [canvas.shape_for(hand.aspect + rng.normal(0, 0.25)) for hand in hands]
    shape = shapes[rng.choice(len(hands), p=weight / weight.sum())]
    weight *= np.where([other == shape for other in shapes], 1, 0.01)
    chosen = rng.choice(len(hands), WRITERS, len(hands) < WRITERS, weight / weight.sum())
    return np.array([_group(hands[i], hands, shape, paint, bending, rng) for i in chosen.tolist()])


def _group(
    hand: Hand,
    hands: Sequence[Hand],
    shape: canvas.Shape,
    paint: Painter,
    bending: float,
    rng: np.random.Generator,
) -> list[Floats]:
    impostors = hand.forged or [other.genuine[0] for other in hands if other is not hand]
    # One change to all of a writer's signatures and their forgeries makes a new writer.
    mirror = np.diag(rng.choice([1, -1], 2, p=[0.75, 0.25]))
    style = (mirror @ (np.eye(2) + rng.normal(0, [[0, 0.2], [0.08, 0]]))).astype(np.float32)
    bend = _waves(rng, bending)
    canvases = []
    for pens in _some(hand.genuine, GENUINE, rng) + _some(impostors, FORGED, rng):
        table, lengths = pens[rng.choice(len(pens), p=_PEN_SHARES)]
        points, along = np.split(table.astype(np.float32), [2], axis=1)
        points = _bent(_bent(points, bend), _waves(rng, 0.015)) @ style.T
        points = points @ (np.eye(2) + rng.normal(0, 0.025, (2, 2))).astype(np.float32)
        centre = np.array(shape[::-1]) / 2
        placed = (canvas.place(points, shape) - centre) * rng.uniform(0.93, 1.04, 2) + centre
        drawn = paint(placed + rng.uniform(-4, 4, 2), lengths, along, shape, rng)
        for x, y in placed[rng.integers(len(placed), size=rng.choice([0, 0, 2, 6]))]:
            radius = int(rng.integers(1, 5))
            for channel in drawn:
                cv2.circle(channel, (int(x), int(y)), radius, 0, -1)  # the pen skips
        canvases.append(drawn)
    return canvases


def _some(items: list[Pens], count: int, rng: np.random.Generator) -> list[Pens]:
    return [items[index] for index in rng.choice(len(items), count, len(items) < count)]


def _waves(rng: np.random.Generator, strength: float) -> tuple[Floats, Floats, Floats]:
    """Frequencies, phases and amplitudes of a smooth random warp."""
    return rng.normal(0, 1.1, (2, 4)), rng.uniform(0, 7, 4), rng.normal(0, strength, (4, 2))


def _bent(points: Floats, waves: tuple[Floats, Floats, Floats]) -> Floats:
    frequency, phase, amplitude = (part.astype(np.float32) for part in waves)
    centred = points - points.mean(axis=0)
    spread = centred.std(axis=0) + 1
    return centred + np.sin(centred / spread @ frequency + phase) @ amplitude * spread


def _cached(files: Sequence[Path], path: Path) -> list[Pens]:
    if not path.exists():
        drawings = [part for file in files for drawing in _pens(file) for part in drawing]
        np.savez(partial := path.with_suffix(".part.npz"), *drawings)
        partial.replace(path)
    with np.load(path) as archive:
        parts = list(archive.values())
    pairs = list(zip(parts[::2], parts[1::2], strict=True))
    return [tuple(pairs[i : i + len(_PEN_RADII)]) for i in range(0, len(pairs), len(_PEN_RADII))]


def _pens(file: Path) -> Pens:
    """The file's centreline under each pen; none for a file that holds no usable signature."""
    try:
        signature = read(file)
        if isinstance(signature, Trace):
            from sigdesk.pen.render import render

            signature = render(signature)
        mask = ink(signature).mask
    except InputError:
        return ()
    distance = cv2.distanceTransform((~mask).view(np.uint8), cv2.DIST_L2, 3)
    broader = (Redrawn(np.uint8(255) * (distance > radius)) for radius in _PEN_RADII[1:])
    return tuple(map(_drawing, (signature, *broader)))


def _drawing(scan: Scan) -> Drawing:
    line = centreline(scan)
    ends = line.lengths.cumsum()
    paths = [path[::2] for path in np.split(np.c_[line.points, readings(scan)], ends[:-1])]
    return np.concatenate(paths).astype(np.float16), np.array([len(path) for path in paths])
