"""The clerk's main page: find a customer, then follow their visit."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget, QWidget

from sigdesk.counter.enrolment import Enrolment
from sigdesk.gui.chrome import announce
from sigdesk.gui.counter.dialogs import NewCustomerDialog
from sigdesk.gui.counter.finder import Finder
from sigdesk.gui.counter.visit import Step, Visit
from sigdesk.gui.widgets import STRETCH, Button, Glyph, Line, column, label, panel, row, set_tone
from sigdesk.gui.workspace import Workspace

FINDER_WIDTH = 820
_MOST_ACTIONS = 3


class StepView(QWidget):
    """A decision is a word, a shape and a colour, each enough by itself."""

    def __init__(self, visit: Visit) -> None:
        super().__init__()
        self._visit = visit
        self.name = Line(role="banner")
        self.number = Line(role="large")
        self.note = label(role="large")
        self.glyph = Glyph("pen", size=132)
        self.title = label(role="display", wrap=True)
        self.reason = label(role="large", wrap=True)
        self.advice = label(role="banner", wrap=True)
        for text in (self.title, self.reason, self.advice):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        shape = row(STRETCH, self.glyph, STRETCH)
        words = column(STRETCH, shape, self.title, self.reason, self.advice, STRETCH, gap=10)
        self._board = panel(words, "note", 16)
        self._board.setObjectName("board")
        self.buttons = [Button("", partial(self._act, place)) for place in range(_MOST_ACTIONS)]
        heading = row(column(self.name, self.number, gap=0), self.note)
        heading.setStretch(0, 1)
        actions = row(STRETCH, *self.buttons, STRETCH, gap=14)
        layout = column(heading, self._board, actions, gap=16)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def present(self, step: Step) -> None:
        who = self._visit.person or self._visit.enrolment
        self.name.setText(who.name if who else "")
        self.number.setText(who.number if who else "")
        self.note.setText(step.note or ("Enrolment" if self._visit.enrolment else ""))
        self.glyph.change(step.icon, step.tone)
        self.title.setText(step.title)
        self.title.setProperty("role", "verdict" if step.icon == step.tone else "display")
        for text, words in ((self.reason, step.reason), (self.advice, step.advice)):
            text.setText(words)
            text.setVisible(bool(words))
        for part in (self.title, self._board):
            set_tone(part, step.tone)
        for place, button in enumerate(self.buttons):
            button.setVisible(place < len(step.actions))
        for button, action in zip(self.buttons, step.actions, strict=False):
            button.setText(f"{action.text}  ({action.key})")
            button.setProperty("role", "primary" if action.key == "Enter" else "")
            button.style().polish(button)
        said = " ".join(filter(None, (f"{step.title}.", step.reason, step.advice, step.note)))
        self.setAccessibleName(said)
        announce(self, said)

    def _act(self, place: int) -> None:
        if self._visit.step:
            self._visit.step.actions[place].run()


class Serving(QStackedWidget):
    def __init__(self, workspace: Workspace, visit: Visit) -> None:
        super().__init__()
        self.setObjectName("serving")
        self._workspace, self._visit = workspace, visit
        self.finder = Finder(workspace)
        self.finder.picked.connect(visit.serve)
        self.new = Button("New customer  (Ctrl+N)", self.new_customer, icon="add")
        heading = row(label("Who is at the counter?", "banner"), STRETCH, self.new)
        finding = panel(column(heading, self.finder, gap=16), "card", 24)
        finding.setMaximumWidth(FINDER_WIDTH)
        centred = row(STRETCH, finding, STRETCH)
        centred.setStretch(1, 100)
        self.view = StepView(visit)
        self.addWidget(panel(centred))
        self.addWidget(self.view)

    def follow(self) -> None:
        """Show the visit as it stands, and take the keyboard."""
        step = self._visit.step
        self.setCurrentIndex(step is not None)
        if step:
            self.view.present(step)
            self.view.setFocus()
        else:
            self.finder.reset()
            self.finder.setFocus()

    def press(self, key: str) -> None:
        if step := self._visit.step:
            # Where Enter is the only way on, Esc takes it too.
            for action in step.actions:
                if action.key == key or (key == "Esc" and action is step.actions[-1]):
                    action.run()
                    return
        elif key == "Ctrl+N":
            self.new_customer()
        elif key == "Esc":
            self.follow()

    def new_customer(self) -> None:
        library = self._workspace.library
        dialog = NewCustomerDialog(self.window(), library, self.finder.field.text())
        if dialog.ask():
            name, number = dialog.name.text().strip(), dialog.number.text().strip()
            self._visit.enrol(Enrolment(library, name, number))
