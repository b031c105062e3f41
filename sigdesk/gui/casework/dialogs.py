"""Starting a case, wording a note, and setting a resolution."""

import math
from datetime import date
from typing import override

from PySide6.QtWidgets import QCheckBox, QWidget

from sigdesk.casework.case import MM_PER_INCH, Details, Exhibit, Tool, one_line
from sigdesk.gui.casework.desk import Desk
from sigdesk.gui.casework.fields import Picker, line_field, titled
from sigdesk.gui.dialogs.base import Dialog
from sigdesk.gui.widgets import column, label, row
from sigdesk.signature import InputError, Kind


class NewCaseDialog(Dialog):
    def __init__(self, parent: QWidget, desk: Desk) -> None:
        identifier = line_field("Identifier")
        examiner = line_field("Examiner", desk.case.details.examiner if desk.is_open else "")
        person = desk.workspace.signer
        # A check box would take an ampersand in the name for a shortcut.
        name = person.name[:40].replace("&", "&&") if person else ""
        linked = QCheckBox(f"Start with the known signatures of {name}")
        warning = label("Erasing that signer then erases this case too.", "small")
        super().__init__(
            parent,
            "New case",
            "A case holds known and questioned signatures, your notes and the report on them.",
            titled(identifier),
            titled(examiner),
            column(linked, warning, gap=2),
            ok="Start",
        )
        self.identifier, self.examiner, self.linked = identifier, examiner, linked
        self._desk, self._person = desk, person
        for part in (linked, warning):
            part.setVisible(person is not None)
        identifier.setFocus()

    @override
    def submit(self) -> None:
        desk, person = self._desk, self._person if self.linked.isChecked() else None
        identifier, examiner = (one_line(f.text()) for f in (self.identifier, self.examiner))
        details = Details(identifier, examiner, person.name if person else "", f"{date.today()}")
        desk.cases.require_free(identifier)
        signer = person.id if person else None
        desk.run("Starting the case", lambda _: desk.cases.create(details, signer), desk.open)


class NoteDialog(Dialog):
    def __init__(self, parent: QWidget, text: str = "") -> None:
        field = line_field("Note", text)
        super().__init__(
            parent, "Note", "It is kept with the case and printed in the report.", field
        )
        self.field = field
        field.setFocus()

    def answer(self) -> str | None:
        return one_line(self.field.text()) if self.ask() else None


class ResolutionDialog(Dialog):
    """After OK, `per_mm` has the answer, or None to go back to what the file records."""

    def __init__(self, parent: QWidget, exhibit: Exhibit) -> None:
        scan = exhibit.kind is Kind.SCAN
        self._rulers = {
            f"mm is the true length of ruler {number}": each.length
            for number, each in enumerate(exhibit.annotations, 1)
            if each.tool is Tool.RULER
        }
        self._per_unit = MM_PER_INCH if scan else 1
        now = f"{exhibit.set_scale * self._per_unit:g}" if exhibit.set_scale else ""
        value = line_field("Value", now)
        unit = Picker("Unit", 26, ["dots per inch" if scan else "units per mm", *self._rulers])
        super().__init__(
            parent,
            f"Resolution of {exhibit.label}",
            "Give the resolution, or first lay a ruler along something of known length and give "
            "that length. Leave it empty to use what the file records. Only measurements depend on "
            "it, and scores do not.",
            row(value, unit),
        )
        self.value, self.unit = value, unit
        self.per_mm: float | None = None
        value.setFocus()

    @override
    def submit(self) -> None:
        if not (text := self.value.text().strip()):
            self.per_mm = None
            return
        try:
            number = float(text.replace(",", "."))
        except ValueError:
            number = math.nan
        if not 0 < number < math.inf:
            raise InputError("", "give a number above zero")
        length = self._rulers.get(self.unit.currentText())
        self.per_mm = length / number if length else number / self._per_unit
