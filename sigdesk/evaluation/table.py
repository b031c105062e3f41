"""Figures laid out for reading. The command prints them, and the Lab page shows the same cells."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sigdesk.evaluation.trials import Label
from sigdesk.fusion.scale import FUSED

MISSING = "–"


@dataclass(frozen=True)
class Table:
    """The first column names the row."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]

    def markdown(self) -> str:
        """Aligned, so that it also reads as plain text."""
        first, *widths = (
            max(map(len, cells)) for cells in zip(self.header, *self.rows, strict=True)
        )
        rule = ["-" * first, *("-" * (width - 1) + ":" for width in widths)]
        lines = (
            " | ".join([name.ljust(first), *map(str.rjust, cells, widths, strict=True)])
            for name, *cells in (self.header, rule, *self.rows)
        )
        return "\n".join([self.title, "", *(f"| {line} |" for line in lines)])


def number(value: float | None) -> str:
    return MISSING if value is None else f"{value:.2f}"


def span(bounds: Sequence[float] | None) -> str:
    return MISSING if bounds is None else f"{bounds[0]:.1f}–{bounds[1]:.1f}"


def spread(folds: dict[str, Any]) -> str:
    return MISSING if folds["mean"] is None else f"{folds['mean']:.2f} ± {folds['deviation']:.2f}"


def chance(p: float | None) -> str:
    return MISSING if p is None else "<0.001" if p < 0.001 else f"{p:.3f}"


def rates_table(figures: dict[str, Any], against: Label) -> Table:
    """The fused score and each expert, from an evaluation's figures."""
    header = ["Score", "EER", "95% interval", "EER per writer", "DER", "FAR", "FRR"]
    has_folds, tested = "folds" in figures[against], against is Label.SKILLED
    header += ["EER over folds"] * has_folds + ["p against fused"] * tested
    rows = []
    for name, entry in {FUSED: figures, **figures["experts"]}.items():
        rates = entry[against]
        row = [name, number(rates["eer_global"]), span(rates["eer_global_ci"])]
        row += [number(rates[key]) for key in ("eer_per_writer", "der", "far", "frr")]
        row += [spread(rates["folds"])] if has_folds else []
        rows.append(row + [chance(entry.get("p_against_fused"))] * tested)
    return Table(f"{against.capitalize()} forgeries, error rates in %", header, rows)


def overview(figures: dict[str, Any]) -> str:
    counts = figures["trials"]
    return (
        f"Writers: {figures['writers']:,}, references each: {figures['references']}. Questioned: "
        f"{counts['genuine']:,} genuine, {counts['skilled']:,} skilled and {counts['random']:,} "
        f"random forgeries. Fusion: {figures['rule']}."
    )


def decisions(figures: dict[str, Any]) -> str:
    """What the likelihood ratios come to, at thresholds that were set without these writers."""
    if figures["cllr"] is None:
        return ""
    rates = figures["decisions"]
    return (
        f"Cllr {figures['cllr']:.3f}. The default policy accepts {rates['false_accept']:.1f}% of "
        f"skilled forgeries, rejects {rates['false_reject']:.1f}% of genuine signatures and refers "
        f"{rates['refer']:.1f}%."
    )
