"""What the examiner writes about a case, and the case's log."""

from typing import override

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QGridLayout, QLineEdit, QPlainTextEdit

from sigdesk.casework.case import one_line
from sigdesk.casework.results import event_words
from sigdesk.casework.store import Event
from sigdesk.engine.profiles import PROFILES
from sigdesk.gui.casework.desk import Desk, Tab
from sigdesk.gui.casework.fields import Picker, line_field, titled
from sigdesk.gui.casework.table import Column, Table
from sigdesk.gui.widgets import GAP, Button, Line, Note, card, column, row, sentence
from sigdesk.gui.worker import Latest
from sigdesk.library import maintenance
from sigdesk.signature import InputError

_LINES = {
    "identifier": ("Identifier", ""),
    "examiner": ("Examiner", ""),
    "signer": ("Purported signer", ""),
    "received": ("Items received", "YYYY-MM-DD"),
    "examined": ("Examined", "YYYY-MM-DD"),
}
_TEXTS = {
    "purpose": ("Purpose", "What you were asked to determine"),
    "notes": ("Working notes", "Kept with the case and its archive, and left out of the report"),
    "opinion": ("Your opinion", "The report prints it apart from the software's results"),
}


def _text_field(name: str, hint: str) -> QPlainTextEdit:
    field = QPlainTextEdit(placeholderText=hint, tabChangesFocus=True)
    field.setAccessibleName(name)
    return field


class DetailsTab(Tab):
    """A field is stored when it is left. One that is refused keeps its text, and says why."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.lines = {name: line_field(title, hint=hint) for name, (title, hint) in _LINES.items()}
        self.texts = {name: _text_field(*words) for name, words in _TEXTS.items()}
        self._fields: dict[str, QLineEdit | QPlainTextEdit] = {**self.lines, **self.texts}
        self._case, self._filled = 0, dict.fromkeys(self._fields, "")
        self.profile = Picker("Profile", 8, [name.title() for name in PROFILES])
        self.problem, grid = Note(), QGridLayout()
        grid.setSpacing(10)
        lines = [*self.lines.values()]
        for index, field in enumerate((*lines[:3], self.profile, *lines[3:])):
            grid.addLayout(titled(field), index // 2, index % 2)
            grid.setColumnStretch(index % 2, 1)
        purpose, notes, opinion = map(titled, self.texts.values())
        halves = row(card(column(grid, purpose, notes)), card(column(opinion)), gap=GAP)
        for index in (0, 1):
            halves.setStretch(index, 1)
        self.setLayout(column(self.problem, halves))
        for each in self._fields.values():
            each.installEventFilter(self)
            each.setReadOnly(desk.cases.db.read_only)
        self.profile.activated.connect(self._change_profile)
        desk.flushing.connect(self.save)

    def refresh(self) -> None:
        case = self.desk.case
        if case.id != self._case:
            self.problem.say("")
        typed = self._typed() if case.id == self._case else {}
        self._case = case.id
        for name, field in self._fields.items():
            self._filled[name] = stored = getattr(case.details, name)
            if name not in typed and self._text(name) != stored:
                (field.setText if isinstance(field, QLineEdit) else field.setPlainText)(stored)
                self._filled[name] = self._text(name)
        self.profile.setCurrentText(case.details.profile.title())

    def save(self) -> None:
        if not (self.desk.is_open and self.desk.case.id == self._case and self._typed()):
            return
        problem = ""
        for name, text in self._typed().items():
            try:
                self.desk.cases.edit(self._case, **{name: text})
            except InputError as error:
                problem = (
                    f"{self._fields[name].accessibleName()} was not saved. {sentence(error.cause)}"
                )
            else:
                self._filled[name] = text
        self.problem.say(problem, "reject")
        if problem and not self.isVisible():
            self.desk.workspace.notify(problem, "problem")
        self.desk.reload()

    @override
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut and self.isVisible():
            self.save()
        return False

    @override
    def hideEvent(self, event: QHideEvent) -> None:
        self.save()

    def _text(self, name: str) -> str:
        field = self._fields[name]
        return one_line(field.text()) if isinstance(field, QLineEdit) else field.toPlainText()

    def _typed(self) -> dict[str, str]:
        return {
            name: text for name, old in self._filled.items() if (text := self._text(name)) != old
        }

    def _change_profile(self, index: int) -> None:
        self.desk.change(self.desk.cases.edit, self._case, profile=list(PROFILES)[index])


class Log(Tab):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._reading = Latest(self)
        self.table, self.checked = Table("The case's log"), Note()
        self.check = Button("Check the library's log", self._check, icon="verify")
        about = Line("Each entry is chained to the one before by its hash, newest first.", "muted")
        foot = row(about, self.check)
        foot.setStretch(0, 1)
        self.setLayout(column(card(column(self.table, self.checked, foot))))

    def refresh(self) -> None:
        cases, case = self.desk.cases, self.desk.case.id
        self.checked.say("")
        reader = self.desk.workspace.reader
        self._reading.replace(reader.start("Reading", lambda _: cases.log(case)[::-1], self._show))

    def _show(self, log: list[Event]) -> None:
        def entry(index: int) -> tuple[str, ...]:
            event = log[index]
            origin = "From the archive, unchecked" if event.foreign else event.hash[:16]
            return event.time[:19].replace("T", " "), event.action, event_words(event), origin

        columns = (
            Column("Time (UTC)", 160),
            Column("Action", 80),
            Column("Detail"),
            Column("Hash", 190),
        )
        self.table.fill_lazily(columns, len(log), entry)

    def _check(self) -> None:
        def done(problems: list[str]) -> None:
            intact = "The log, the library and the stored files are intact."
            self.checked.say(
                sentence(problems[0]) if problems else intact, "reject" if problems else "accept"
            )

        library = self.desk.cases.library
        self.desk.workspace.worker.start(
            "Checking", lambda p: maintenance.check(library, progress=p), done
        )
