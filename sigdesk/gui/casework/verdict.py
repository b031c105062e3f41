"""The verdict on the chosen questioned signature, with the experts' pictures."""

from pathlib import Path

from PySide6.QtWidgets import QStackedWidget

from sigdesk.casework.case import Role
from sigdesk.casework.examination import Outcome
from sigdesk.casework.results import record_export
from sigdesk.gui.casework.desk import Desk, Tab
from sigdesk.gui.verification.summary import Summary
from sigdesk.gui.verification.views import Views
from sigdesk.gui.widgets import GAP, Button, EmptyState, card, column, panel, row, sentence


class VerdictTab(Tab):
    roles = (Role.QUESTIONED,)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.outcome: Outcome | None = None
        self._asked = ""
        self.examine = Button("Examine", desk.examine, role="primary")
        self.waiting = EmptyState("verify", "", "", self.examine)
        self.summary, self.views = Summary(), Views()
        self.overlay = Button("Show the overlay", lambda: desk.tab_wanted.emit("Overlay"))
        said = card(column(self.summary, self.overlay))
        said.setFixedWidth(340)
        self._body = QStackedWidget()
        self._body.addWidget(card(column(self.waiting)))
        self._body.addWidget(panel(row(said, card(column(self.views)), gap=GAP)))
        self.setLayout(column(self._body))
        self.views.exported.connect(self._exported)

    def refresh(self) -> None:
        desk, case = self.desk, self.desk.case
        outcome = desk.outcome(self.chosen(Role.QUESTIONED))
        if outcome is None and case.results and self._asked != case.basis:
            # The results are current, but their pictures are not stored. Once: it may be cancelled.
            self._asked = case.basis
            if not desk.examining:
                desk.examine()
                return
        before, self.outcome = self.outcome, outcome
        self._body.setCurrentIndex(bool(outcome and outcome.verdict))
        self.examine.setVisible(outcome is None and bool(case.known) and not desk.examining)
        if outcome is None:
            hint = "" if case.known else "Add known signatures to compare with."
            self.waiting.say(
                "Examining…" if desk.examining else "No current verdict", hint, "verify"
            )
            return
        self._asked = ""
        if outcome.verdict is None:
            self.waiting.say("This cannot be judged", sentence(outcome.refusal), "warning")
        elif outcome is not before:
            self.summary.show_verdict(outcome.verdict)
            self.views.show_verdict(outcome.verdict)
            self.overlay.setVisible(bool(outcome.copy_of))

    def _exported(self, path: Path) -> None:
        self.desk.change(record_export, self.desk.cases, self.desk.case.id, "picture", path)
