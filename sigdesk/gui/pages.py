"""The pages of the navigation rail. Adding one takes a `Page` subclass and a line in PAGES."""

from dataclasses import dataclass

from PySide6.QtWidgets import QLayout, QWidget

from sigdesk.gui.widgets import GAP, column
from sigdesk.gui.workspace import Workspace


@dataclass(frozen=True)
class PageEntry:
    """`page` names the class as "module:Class". It is imported and built when first shown."""

    name: str
    title: str
    icon: str
    page: str


PAGES = (
    PageEntry("verify", "Verify", "verify", "sigdesk.gui.verification.page:VerifyPage"),
    PageEntry("signers", "Signers", "signers", "sigdesk.gui.enrollment.page:SignersPage"),
    PageEntry("cases", "Cases", "casework", "sigdesk.gui.casework.page:CasesPage"),
    PageEntry("counter", "Counter", "counter", "sigdesk.gui.counter.page:CounterPage"),
    PageEntry("lab", "Lab", "lab", "sigdesk.gui.lab.page:LabPage"),
)


class Page(QWidget):
    """The menus call these on the shown page if it has them.

    `open_files`, `export_signature`, `save_report`, `undo`, `paste` and `search`.
    """

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace

    def arrange(self, header: QLayout, body: QWidget) -> None:
        """Lay the page out with the margins that all pages have."""
        layout = column(header, body, gap=GAP)
        layout.setContentsMargins(18, 14, 18, 14)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def undo(self) -> None:
        self.workspace.undo()
