"""The frozen data that every layer speaks. Axes and units are in docs/conventions.md."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import wraps
from typing import Any, ClassVar, Concatenate
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

type Floats = NDArray[np.floating[Any]]
type Ints = NDArray[np.integer[Any]]
type Mask = NDArray[np.bool_]
type Pixels = NDArray[np.uint8]

HOVER = -1


class InputError(ValueError):
    """Input that cannot be used. The message names the file and the cause, on one line."""

    def __init__(self, source: object, cause: str) -> None:
        super().__init__(str(source), cause)
        self.source = str(source)
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.source}: {self.cause}" if self.source else self.cause


class Kind(StrEnum):
    SCAN = "scan"
    PEN = "pen"


@dataclass(frozen=True)
class Finding:
    """Something that a reader of the verdict should know: a stable code and a plain sentence."""

    code: str
    message: str


@dataclass(frozen=True, eq=False, kw_only=True)
class _Signature:
    source: str = ""
    _features: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False)


@dataclass(frozen=True, eq=False)
class Scan(_Signature):
    """Ink on paper: upright square pixels, grey (rows, columns) or RGB (rows, columns, 3).

    `steps` says, a sentence each, what was done to the original picture to get these pixels.
    """

    kind: ClassVar[Kind] = Kind.SCAN

    pixels: Pixels = field(repr=False)
    dpi: float | None = None
    steps: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Trace(_Signature):
    """A pen's path, one array element per sample. A channel that the device lacks is None.

    `x` runs right and `y` down, in one unit. `stroke` numbers the strokes from 0 and is HOVER
    off the paper. `t` is in seconds from 0 and strictly increases. `pressure` lies in 0..1.
    `azimuth` and `altitude` are in degrees.
    """

    kind: ClassVar[Kind] = Kind.PEN

    x: Floats = field(repr=False)
    y: Floats = field(repr=False)
    stroke: Ints = field(repr=False)
    t: Floats | None = field(default=None, repr=False)
    pressure: Floats | None = field(default=None, repr=False)
    azimuth: Floats | None = field(default=None, repr=False)
    altitude: Floats | None = field(default=None, repr=False)
    units_per_mm: float | None = None
    device: str = ""

    @property
    def down(self) -> Mask:
        """Which samples touch the paper."""
        return self.stroke != HOVER

    def strokes(self) -> list[Ints]:
        """The sample indices of each stroke, in writing order."""
        on_paper = np.flatnonzero(self.down)
        starts = np.flatnonzero(np.diff(self.stroke[on_paper])) + 1
        return np.split(on_paper, starts) if len(on_paper) else []


type Signature = Scan | Trace


def feature[S: _Signature, **P, R](
    compute: Callable[Concatenate[S, P], R],
) -> Callable[Concatenate[S, P], R]:
    """Compute a function of a signature once, and keep the result as long as the signature.

    Further arguments must be hashable. Callers share the result, so they must not change it.
    """

    @wraps(compute)
    def once(signature: S, /, *args: P.args, **kwargs: P.kwargs) -> R:
        key = (compute.__module__, compute.__qualname__, args, tuple(kwargs.items()))
        if key not in signature._features:
            signature._features[key] = compute(signature, *args, **kwargs)
        return signature._features[key]

    return once


def pair_feature[S: _Signature, **P, R](
    compute: Callable[Concatenate[S, S, P], R],
) -> Callable[Concatenate[S, S, P], R]:
    """Like `feature`, for a comparison: the result lasts only while both signatures do."""

    @wraps(compute)
    def once(first: S, second: S, /, *args: P.args, **kwargs: P.kwargs) -> R:
        key = (compute.__module__, compute.__qualname__, args, tuple(kwargs.items()))
        results = first._features.setdefault(key, WeakKeyDictionary())
        if second not in results:
            results[second] = compute(first, second, *args, **kwargs)
        return results[second]

    return once
