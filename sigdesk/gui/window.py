"""The main window: one library, a rail, and pages that are built on first use."""

from pkgutil import resolve_name
from typing import override

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QResizeEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget

from sigdesk.gui.chrome import Rail, StatusBar, Toast
from sigdesk.gui.menus import Menus
from sigdesk.gui.pages import PAGES, Page
from sigdesk.gui.widgets import panel, row
from sigdesk.gui.workspace import Workspace, settings

ROOMY = QSize(1340, 860)


class MainWindow(QMainWindow):
    closed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(
            "Practice signers" if workspace.scratch else workspace.library.path.name
        )
        self.workspace = workspace
        workspace.setParent(self)
        self.pages: dict[str, Page] = {}
        self._stack = QStackedWidget()
        self.rail = Rail(PAGES)
        body = panel(row(self.rail, self._stack, gap=0))
        self.setCentralWidget(body)
        self.status = StatusBar(workspace)
        self.setStatusBar(self.status)
        self.toast = Toast(workspace, body)
        self.menus = Menus(workspace, self)
        self.setMenuBar(self.menus)
        self.rail.chosen.connect(self.show_page)
        workspace.page_wanted.connect(self.show_page)
        workspace.replaced.connect(self._rebuild)
        self.resize((self.screen().availableSize() * 0.9).boundedTo(ROOMY))
        if geometry := settings().value("window/geometry"):
            self.restoreGeometry(geometry)
        elif self.size() != ROOMY:
            self.setWindowState(Qt.WindowState.WindowMaximized)
        remembered = str(settings().value("window/page"))
        resume = remembered in self.rail.buttons and not workspace.scratch
        self.show_page(remembered if resume else PAGES[0].name)
        if workspace.library.db.read_only:
            workspace.notify("This library is read-only: nothing can be added or logged", "problem")

    def show_page(self, name: str) -> Page:
        if name not in self.pages:
            entry = next(entry for entry in PAGES if entry.name == name)
            self.pages[name] = resolve_name(entry.page)(self.workspace)
            self.pages[name].setAccessibleName(entry.title)
            self._stack.addWidget(self.pages[name])
        page = self.pages[name]
        self._stack.setCurrentWidget(page)
        self.rail.buttons[name].setChecked(True)
        self.menus.serve(page)
        page.setFocus()
        settings().setValue("window/page", name)
        return page

    @override
    def changeEvent(self, event: QEvent) -> None:
        # Coming back to the window is when a change made on the command line should show.
        if (
            event.type() == QEvent.Type.ActivationChange
            and self.isActiveWindow()
            and self.isVisible()
        ):
            self.workspace.catch_up()
        super().changeEvent(event)

    @override
    def resizeEvent(self, event: QResizeEvent) -> None:
        self.toast.place()

    @override
    def closeEvent(self, event: QCloseEvent) -> None:
        settings().setValue("window/geometry", self.saveGeometry())
        self.hide()
        self.workspace.close()
        self.closed.emit()

    def _rebuild(self) -> None:
        while self.pages:
            self.pages.popitem()[1].deleteLater()
        self.show_page(PAGES[0].name)
