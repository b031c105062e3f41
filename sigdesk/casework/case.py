"""A case as frozen data. Each class checks itself, as its values may come from any archive."""

import json
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from functools import cache, cached_property
from importlib.metadata import version
from typing import Any, Self

from sigdesk.library import Item, audit
from sigdesk.library.items import Recipe, digest
from sigdesk.models import SHIPPED
from sigdesk.signature import InputError, Kind, Scan

MM_PER_INCH = 25.4
LONGEST_LINE = 500
LONGEST_TEXT = 20_000
LONGEST_RECIPE = 500_000
MOST_ANNOTATIONS = 100
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


class Role(StrEnum):
    KNOWN = "known"
    QUESTIONED = "questioned"


class Tool(StrEnum):
    NOTE = "note"
    RULER = "ruler"
    ANGLE = "angle"


POINTS = {Tool.NOTE: 1, Tool.RULER: 2, Tool.ANGLE: 3}


@dataclass(frozen=True)
class Details:
    """What the examiner writes. `received` and `examined` are ISO dates, or empty."""

    identifier: str
    examiner: str = ""
    signer: str = ""
    received: str = ""
    examined: str = ""
    purpose: str = ""
    notes: str = ""
    opinion: str = ""
    profile: str = "default"

    def __post_init__(self) -> None:
        for name in ("identifier", "examiner", "signer", "received", "examined", "profile"):
            require_line(name, getattr(self, name))
        for name in ("purpose", "notes", "opinion"):
            _require_text(name, getattr(self, name))
        if not self.identifier.strip():
            raise InputError("", "a case needs an identifier")
        for day in filter(None, (self.received, self.examined)):
            try:
                date.fromisoformat(day)
            except ValueError as error:
                raise InputError("", f"“{day}” is not a date; write it as YYYY-MM-DD") from error


@dataclass(frozen=True)
class Annotation:
    """`points` lie in the scan's pixels or the trace's units. An angle's second is its vertex."""

    tool: Tool
    points: tuple[tuple[float, float], ...]
    text: str = ""

    def __post_init__(self) -> None:
        require_line("annotation", self.text)
        finite = all(abs(x) + abs(y) < 1e13 for x, y in self.points)
        if len(self.points) != POINTS[self.tool] or not finite:
            raise InputError("", f"a {self.tool} needs {POINTS[self.tool]} finite points")

    @property
    def length(self) -> float:
        return math.dist(*self.points[:2])

    def reading(self, per_mm: float | None, unit: str) -> str:
        """What a ruler or protractor shows. Without a scale, lengths stay in `unit`."""
        if self.tool is Tool.NOTE:
            return ""
        points = [complex(*point) for point in self.points]
        if self.tool is Tool.ANGLE:
            turn = (points[0] - points[1]) * (points[2] - points[1]).conjugate()
            return f"{abs(math.degrees(math.atan2(turn.imag, turn.real))):.1f}°"
        return f"{self.length / per_mm:.1f} mm" if per_mm else f"{self.length:,.0f} {unit}"


@dataclass(frozen=True)
class Exhibit:
    """An item of a case, without its bytes. Its label is never given to another.

    The scales are pixels or pen units per millimetre: as the file records it, and as the examiner
    set it. They serve the measurements and never the scores. `signed` is free text.
    """

    role: Role
    number: int
    source: str
    sha256: str
    recipe: Recipe
    kind: Kind
    added: str
    device: str = ""
    recorded_scale: float | None = None
    set_scale: float | None = None
    signed: str = ""
    condition: str = ""
    annotations: tuple[Annotation, ...] = ()

    def __post_init__(self) -> None:
        for name in ("source", "added", "device", "signed", "condition"):
            require_line(name, getattr(self, name))
        if type(self.number) is not int or not 0 < self.number < 10**6:
            raise InputError("", "an item's number is out of range")
        if not re.fullmatch("[0-9a-f]{64}", self.sha256) or not isinstance(self.recipe, Mapping):
            raise InputError("", f"the record of {self.label} is damaged")
        if len(self.content[1]) > LONGEST_RECIPE:
            raise InputError("", f"{self.label} has too many eraser dabs")
        if self.set_scale is not None and not 1e-9 < self.set_scale < 1e12:
            raise InputError("", "this resolution is out of range")
        if len(self.annotations) > MOST_ANNOTATIONS:
            raise InputError("", f"an item can have at most {MOST_ANNOTATIONS} annotations")

    @classmethod
    def of(cls, item: Item, role: Role, number: int) -> Self:
        return cls(role, number, one_line(item.source), added=audit.now(), **facts(item))

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        annotations = tuple(
            Annotation(Tool(each["tool"]), tuple(map(tuple, each["points"])), each["text"])
            for each in stored["annotations"]
        )
        typed = {"role": Role(stored["role"]), "kind": Kind(stored["kind"])}
        return cls(**{**stored, **typed, "annotations": annotations})

    @property
    def label(self) -> str:
        return f"{self.role[0].upper()}{self.number}"

    @property
    def title(self) -> str:
        return f"{self.label}: {self.source}"

    @cached_property
    def content(self) -> tuple[str, str]:
        """All that decides the signature: the file and how it is prepared."""
        return self.sha256, json.dumps(self.recipe, sort_keys=True)

    @property
    def per_mm(self) -> float | None:
        return self.set_scale or self.recorded_scale

    @property
    def unit(self) -> str:
        return "px" if self.kind is Kind.SCAN else "units"

    @property
    def resolution(self) -> str:
        if self.per_mm is None:
            return "resolution unknown"
        scan = self.kind is Kind.SCAN
        words = (
            f"{self.per_mm * MM_PER_INCH:.0f} dpi" if scan else f"{self.per_mm:.4g} units per mm"
        )
        return words + (" (set by the examiner)" if self.set_scale else "")

    @property
    def capture(self) -> str:
        """The device and the resolution, in words."""
        return f"{'Scan' if self.kind is Kind.SCAN else self.device or 'Pen'}, {self.resolution}"


@dataclass(frozen=True)
class Result:
    """What is kept of a verdict. For an item that could not be judged, `notes` has the cause."""

    decision: str = ""
    score: float | None = None
    log10_lr: float | None = None
    copy_of: tuple[str, ...] = ()
    notes: str = ""


@dataclass(frozen=True)
class Case:
    """One moment of a case. `signer` is the library's signer that it was started from."""

    id: int
    details: Details
    exhibits: tuple[Exhibit, ...] = ()
    signer: int | None = None
    stored_basis: str = ""
    stored_results: Mapping[str, Result] = field(default_factory=dict)

    @property
    def known(self) -> tuple[Exhibit, ...]:
        return tuple(each for each in self.exhibits if each.role is Role.KNOWN)

    @property
    def questioned(self) -> tuple[Exhibit, ...]:
        return tuple(each for each in self.exhibits if each.role is Role.QUESTIONED)

    @cached_property
    def basis(self) -> str:
        """A digest of everything that the results depend on."""
        contents = [(each.label, each.content) for each in self.exhibits]
        return digest(json.dumps([versions(), self.details.profile, contents]).encode())

    @property
    def results(self) -> Mapping[str, Result]:
        """By label. Empty once an item, the profile, the models or sigdesk itself has changed."""
        return self.stored_results if self.stored_basis == self.basis else {}

    def exhibit(self, label: str) -> Exhibit:
        for each in self.exhibits:
            if each.label == label:
                return each
        raise InputError(self.details.identifier, f"this case has no item {label}")


def facts(item: Item) -> dict[str, Any]:
    """The fields of an Exhibit that follow from the file and its recipe."""
    signature = item.signature
    if isinstance(signature, Scan):
        scale = signature.dpi and signature.dpi / MM_PER_INCH
    else:
        scale = signature.units_per_mm
    return {
        "sha256": item.sha256,
        "recipe": json.loads(json.dumps(item.recipe)),
        "kind": signature.kind,
        "device": one_line(item.device),
        "recorded_scale": float(scale) if scale else None,
    }


def versions() -> dict[str, str]:
    return {"sigdesk": _release(), "models": SHIPPED.version}


def one_line(text: str) -> str:
    """Text from a file or the clipboard, made to pass `require_line`."""
    return _CONTROLS.sub(" ", text).strip()[-LONGEST_LINE:]


def require_line(name: str, text: object) -> None:
    if not isinstance(text, str) or len(text) > LONGEST_LINE or _CONTROLS.search(text):
        raise InputError("", f"“{name}” takes one line of at most {LONGEST_LINE} characters")


def _require_text(name: str, text: object) -> None:
    if not isinstance(text, str) or len(text) > LONGEST_TEXT:
        raise InputError("", f"“{name}” takes at most {LONGEST_TEXT:,} characters")


@cache
def _release() -> str:
    return version("sigdesk")
