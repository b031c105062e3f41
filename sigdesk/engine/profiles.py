"""A profile is data: which experts judge scans and traces, and how they are fused."""

from dataclasses import dataclass

from sigdesk.expert import Expert
from sigdesk.fusion.scale import Comparison
from sigdesk.pen import experts as pen
from sigdesk.scan import experts as scan
from sigdesk.scan import new_experts
from sigdesk.signature import InputError, Kind

CATALOGUE: dict[Kind, dict[str, Expert]] = {
    Kind.SCAN: scan.EXPERTS | new_experts.EXPERTS,
    Kind.PEN: pen.EXPERTS,
}


@dataclass(frozen=True)
class Profile:
    """With `screens`, the first expert also checks the references against each other."""

    name: str
    about: str
    scan: tuple[str, ...]
    pen: tuple[str, ...]
    shape: tuple[str, ...]
    screens: bool
    equal_weights: frozenset[Comparison] = frozenset()

    def experts(self, comparison: Comparison) -> tuple[str, ...]:
        return getattr(self, comparison.value)


PROFILES = {
    entry.name: entry
    for entry in (
        Profile(
            "default",
            "The experts that go past the two papers, fused.",
            new_experts.DEFAULT,
            pen.DEFAULT,
            new_experts.SHAPE,
            screens=True,
        ),
        Profile(
            "classic",
            "The two papers as published.",
            scan.CLASSIC,
            pen.CLASSIC,
            scan.CLASSIC,
            screens=False,
            equal_weights=frozenset({Comparison.PEN}),
        ),
    )
}


def profile(name: str) -> Profile:
    if name not in PROFILES:
        raise InputError(name, f"no such profile; choose {' or '.join(PROFILES)}")
    return PROFILES[name]


def expert(name: str) -> Expert:
    for experts in CATALOGUE.values():
        if name in experts:
            return experts[name]
    raise InputError(name, "no such expert")
