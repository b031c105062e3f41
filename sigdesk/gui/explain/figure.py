"""A figure as data: panels of marks, their arrangement, and the choices that led to it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from sigdesk.engine.verdict import Verdict
from sigdesk.gui.explain.marks import Lines, Mark
from sigdesk.signature import Floats

KNOWN = "Known"


@dataclass(frozen=True)
class Axis:
    """`low` is at the left or the bottom. Without `ticks` it gets round numbers, with `unit`."""

    low: float
    high: float
    ticks: Mapping[float, str] | None = None
    title: str = ""
    unit: str = ""


@dataclass(frozen=True, eq=False)
class Spot:
    """A polygon with a tooltip. A click on it makes `pick`: a choice's name and an option."""

    area: Floats
    tip: str
    pick: tuple[str, str] | None = None


@dataclass(frozen=True, eq=False)
class Panel:
    """A chart, or with `paper` a signature. Panels with the same `link` zoom and pan as one.

    `notes` are texts down the right edge, by their y. A chart zooms in x only.
    """

    title: str
    x: Axis
    y: Axis
    marks: Sequence[Mark]
    link: str = ""
    paper: bool = False
    spots: Sequence[Spot] = ()
    notes: Mapping[float, str] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Split:
    """Parts side by side or stacked; unless `across` says, whichever shows signatures larger."""

    parts: Sequence[Panel | Split]
    shares: Sequence[float] = (1, 1)
    across: bool | None = None


@dataclass(frozen=True, eq=False)
class Figure:
    """Each of the `bridges`' segments leads from the first panel to the second."""

    caption: str
    layout: Panel | Split
    bridges: Sequence[Lines] = ()

    @property
    def panels(self) -> list[Panel]:
        return list(_panels(self.layout))

    @property
    def description(self) -> str:
        """The titles and the rows' figures, for a screen reader."""
        parts = []
        for panel in self.panels:
            rows = (panel.y.ticks or {}).items()
            parts += [panel.title, *(f"{t}: {panel.notes[y]}" for y, t in rows if y in panel.notes)]
        return "; ".join(parts)


def _panels(layout: Panel | Split) -> Iterator[Panel]:
    if isinstance(layout, Panel):
        yield layout
    else:
        for part in layout.parts:
            yield from _panels(part)


@dataclass(frozen=True)
class Choice:
    """One that is not `listed` is made in the picture itself, by a click or the arrow keys."""

    name: str
    options: tuple[str, ...]
    current: str
    listed: bool


class Choices:
    """A picture asks for each choice where it needs it, and the view then offers what was asked."""

    def __init__(self, picks: Mapping[str, str]) -> None:
        self.picks = dict(picks)
        self.asked: list[Choice] = []

    def one[T](
        self, name: str, options: Mapping[str, T], default: int = 0, *, listed: bool = True
    ) -> T:
        """What the user picked, if that is among the options; else the one at index `default`."""
        titles = tuple(options)
        current = self.picks[name] if self.picks.get(name) in titles else titles[default]
        self.asked.append(Choice(name, titles, current, listed))
        return options[current]

    def known(self, verdict: Verdict) -> int:
        """An index into `verdict.known`."""
        options = {known_title(verdict, i): i for i in range(len(verdict.known))}
        return self.one(KNOWN, options, _nearest(verdict) or 0)


type Picture = Callable[[Verdict, Choices], Figure]


def known_title(verdict: Verdict, index: int) -> str:
    name = verdict.known[index].source.replace("\\", "/").rpartition("/")[2]
    nearest = len(verdict.known) > 1 and index == _nearest(verdict)
    return f"Known {index + 1}{' (nearest)' * nearest}" + (f": {name}" if name else "")


def _nearest(verdict: Verdict) -> int | None:
    """The known signature that fits best, by the first expert that ranks them."""
    return next((e.nearest for e in verdict.explanations.values() if hasattr(e, "nearest")), None)


def explanations[T](verdict: Verdict, kind: type[T]) -> dict[str, T]:
    """The verdict's explanations of one type, by expert."""
    return {name: each for name, each in verdict.explanations.items() if isinstance(each, kind)}


def first[T](verdict: Verdict, kind: type[T]) -> T:
    return next(iter(explanations(verdict, kind).values()))
