"""The lower half of the Verify page: what to do next, or the verdict beside its explanations."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QStackedWidget

from sigdesk.gui.chrome import splitter
from sigdesk.gui.verification.summary import Chip, Summary
from sigdesk.gui.verification.views import Views
from sigdesk.gui.widgets import Button, EmptyState, card, column

if TYPE_CHECKING:
    from sigdesk.engine.verdict import Verdict

# The pictures that explain a verdict are cramped in less height than this.
ROOMY = 420


class Results(QStackedWidget):
    """While `enlarged`, the explanations want the whole page, and `chip` stands for the summary."""

    room_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.enlarged = False
        self._user_chose = False
        self._prompting = True
        self.waiting = EmptyState("verify", "", "")
        self.summary, self.chip, self.views = Summary(), Chip(), Views()
        self.enlarge_button = Button(
            "Enlarge", self._toggled, icon="enlarge", role="quiet", tip="Ctrl+E"
        )
        self.enlarge_button.setCheckable(True)
        self.enlarge_button.setShortcut(QKeySequence("Ctrl+E"))
        self.views.setCornerWidget(self.enlarge_button)
        self.views.tabBarClicked.connect(self._make_room)
        self._summary_card = card(column(self.summary))
        parts = {self._summary_card: 7, card(column(self.views)): 13}
        self.addWidget(card(column(self.waiting)))
        self.addWidget(splitter("verify-results", Qt.Orientation.Horizontal, parts))

    def wait(self, title: str, hint: str, icon: str = "verify", *, working: bool = False) -> None:
        """Unless a verdict is on its way, this also brings the signatures back into view."""
        self.waiting.say(title, hint, icon)
        self.setCurrentIndex(0)
        self._prompting = not working
        self._arrange()

    def show_verdict(self, verdict: Verdict) -> None:
        for part in (self.summary, self.chip, self.views):
            part.show_verdict(verdict)
        self.setCurrentIndex(1)
        self._prompting = False
        self._arrange()

    def _make_room(self, tab: int) -> None:
        if tab > 0 and self.views.height() < ROOMY and not self._user_chose:
            self.enlarge_button.setChecked(True)
            self._arrange()

    def _toggled(self) -> None:
        self._user_chose = True
        self._arrange()

    def _arrange(self) -> None:
        self.enlarged = self.enlarge_button.isChecked() and not self._prompting
        self.enlarge_button.change_icon("shrink" if self.enlarged else "enlarge")
        self._summary_card.setVisible(not self.enlarged)
        self.room_changed.emit()
