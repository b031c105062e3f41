"""The verdict in plain words."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from sigdesk.fusion.calibration import as_odds
from sigdesk.gui.chrome import announce
from sigdesk.gui.widgets import (
    GAP,
    STRETCH,
    Glyph,
    Note,
    column,
    counted,
    label,
    panel,
    row,
    scrolled,
    set_tone,
    tooltip,
)

if TYPE_CHECKING:
    from sigdesk.engine.verdict import Verdict


def _show_decision(verdict: Verdict, glyph: Glyph, word: QLabel, frame: QFrame) -> None:
    decision = verdict.decision.value
    glyph.change(decision, decision)
    word.setText(decision.title())
    for part in (frame, word):
        set_tone(part, decision)


class Banner(QWidget):
    """The decision as a shape, a word and a colour, with its headline."""

    def __init__(self) -> None:
        super().__init__()
        self._glyph = Glyph("refer", size=42)
        self.decision, self.headline = label(role="title"), label(wrap=True)
        inside = row(self._glyph, column(self.decision, self.headline, gap=0), gap=GAP)
        inside.setStretch(1, 1)
        self._frame = panel(inside, "note", 10)
        self.setLayout(column(self._frame))

    def show_verdict(self, verdict: Verdict) -> None:
        _show_decision(verdict, self._glyph, self.decision, self._frame)
        self.headline.setText(verdict.headline)
        announce(self, f"{verdict.decision.value}. {verdict.headline}")


class Chip(QFrame):
    """The verdict on one line."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "note")
        self._glyph = Glyph("refer")
        self.decision, self.odds = label(role="heading"), label()
        layout = row(self._glyph, self.decision, self.odds)
        layout.setContentsMargins(10, 2, GAP, 2)
        self.setLayout(layout)

    def show_verdict(self, verdict: Verdict) -> None:
        _show_decision(verdict, self._glyph, self.decision, self)
        findings = f"  ·  {counted(len(verdict.findings), 'finding')}" if verdict.findings else ""
        self.odds.setText(as_odds(verdict.log10_lr) + findings)
        messages = (finding.message for finding in verdict.findings)
        self.setToolTip(tooltip("\n".join((verdict.headline, verdict.strength, *messages))))


class Summary(QWidget):
    """`footer` has room for a button."""

    def __init__(self) -> None:
        super().__init__(accessibleName="Verdict")
        self.banner = Banner()
        self.strength, self.remarks = label(wrap=True), label(wrap=True)
        self.findings = Note()
        self.figures = label(role="small", wrap=True)
        for text in (self.strength, self.remarks, self.figures):
            text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        details = scrolled(panel(column(self.strength, self.findings, self.remarks, STRETCH)))
        details.setAccessibleName("Reasons")
        self.footer = row(self.figures)
        self.footer.setStretch(0, 1)
        self.setLayout(column(self.banner, details, self.footer))
        self.setMinimumWidth(300)

    def show_verdict(self, verdict: Verdict) -> None:
        self.banner.show_verdict(verdict)
        self.strength.setText(verdict.strength)
        self.remarks.setText("\n".join(f"•  {remark}" for remark in verdict.remarks))
        self.findings.say("\n".join(finding.message for finding in verdict.findings), "refer")
        odds = as_odds(verdict.log10_lr)
        known = counted(len(verdict.known), "known signature")
        self.figures.setText(f"Likelihood ratio {odds}\n{known}  ·  {verdict.profile} profile")
