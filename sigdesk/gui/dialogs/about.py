"""The About box, and the licences of what sigdesk is built on."""

from collections.abc import Sequence
from importlib.metadata import version
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, qVersion
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QListWidget, QPlainTextEdit, QWidget

from sigdesk.gui.dialogs.base import Dialog
from sigdesk.gui.widgets import GAP, STRETCH, Button, Glyph, Line, column, label, named, row
from sigdesk.gui.worker import Latest
from sigdesk.gui.workspace import Workspace
from sigdesk.models import SHIPPED
from sigdesk.progress import Progress

if TYPE_CHECKING:
    from sigdesk.licences import Component


class Licences(Dialog):
    """It opens at once, and fills when the worker has read the packages' metadata."""

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        names = named(QListWidget(), "Components")
        names.setObjectName("licences")
        names.setFixedWidth(240)
        names.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        terms = named(QPlainTextEdit(readOnly=True, placeholderText="Reading…"), "Licence text")
        terms.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        terms.setMinimumSize(terms.fontMetrics().averageCharWidth() * 88, 380)
        licence = Line()
        text = "sigdesk is built on the work of others. Choose a name to read its terms."
        body = row(names, column(licence, terms), gap=GAP)
        super().__init__(parent, "Third-party licences", text, body, ok="Close", cancel="")
        self.names, self.licence, self.terms = names, licence, terms
        self._listed: Sequence[Component] = ()
        names.currentRowChanged.connect(self._choose)
        self._reading = Latest(self)
        self._reading.replace(workspace.reader.start("Reading licences", _read, self._fill))

    def _fill(self, listed: Sequence[Component]) -> None:
        self._listed = listed
        self.names.addItems([component.name for component in listed])
        self.names.setCurrentRow(0)

    def _choose(self, index: int) -> None:
        self.licence.setText(f"Licence: {self._listed[index].licence}")
        self.terms.setPlainText(self._listed[index].text)


def show(workspace: Workspace, parent: QWidget) -> None:
    text = (
        "Tells whether a handwritten signature is the signer's own, and shows why. It supports an"
        " examiner's opinion and does not replace it. Nothing leaves this computer."
    )
    facts = f"Version {version('sigdesk')}\nModels {SHIPPED.version}\nBuilt with Qt {qVersion()}"
    body = row(Glyph("sigdesk", size=64), label(facts), STRETCH, gap=GAP)
    dialog = Dialog(parent, "About sigdesk", text, body, ok="Close", cancel="")
    licences = Button("Third-party licences…", lambda: Licences(workspace, dialog).ask())
    dialog.buttons.insertWidget(0, licences)
    dialog.ask()


def _read(progress: Progress) -> list[Component]:
    from sigdesk.licences import components

    return components()
