"""The menu bar and its shortcuts."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu, QMenuBar, QWidget

from sigdesk.gui import theme
from sigdesk.gui.dialogs import about, upkeep
from sigdesk.gui.pages import PAGES, Page
from sigdesk.gui.workspace import Workspace, settings

Key = QKeySequence.StandardKey


def chosen_mode() -> theme.Mode:
    stored = settings().value("theme")
    return theme.Mode(str(stored)) if stored in theme.Mode else theme.Mode.SYSTEM


class Menus(QMenuBar):
    def __init__(self, workspace: Workspace, window: QWidget) -> None:
        super().__init__(window)
        self._page: Page | None = None
        self._page_actions: dict[str, QAction] = {}

        file = self.addMenu("&File")
        self._for_page(file, "&Open Signature…", "open_files", Key.Open)
        self._for_page(file, "&Export Signature…", "export_signature", "Ctrl+Shift+E")
        self._for_page(file, "&Save Report…", "save_report", Key.Save)
        file.addSeparator()
        _add(file, "&Close Window", window.close, Key.Close)
        _add(file, "&Quit", QApplication.closeAllWindows, "Ctrl+Q")

        edit = self.addMenu("&Edit")
        self._for_page(edit, "&Undo", "undo", Key.Undo)
        self._for_page(edit, "&Paste Signature", "paste", Key.Paste)
        edit.addSeparator()
        self._for_page(edit, "&Find Signer", "search", Key.Find)
        stop = _add(edit, "&Cancel Running Work", workspace.worker.cancel, "Esc")
        stop.setEnabled(False)
        workspace.worker.busy_changed.connect(stop.setEnabled)

        library = self.addMenu("&Library")
        for group in upkeep.COMMANDS:
            library.addSeparator()
            for text, command in group:
                _add(library, text, partial(command, workspace, window))

        view = self.addMenu("&View")
        for number, entry in enumerate(PAGES, 1):
            show = partial(workspace.page_wanted.emit, entry.name)
            _add(view, entry.title, show, f"Ctrl+{number}")
        view.addSeparator()
        looks, modes = view.addMenu("&Theme"), QActionGroup(self)
        for mode in theme.Mode:
            action = modes.addAction(_add(looks, mode.title(), partial(_change_theme, mode)))
            action.setCheckable(True)
            action.setChecked(mode == chosen_mode())

        help_ = self.addMenu("&Help")
        _add(help_, "Try the &Practice Signers", workspace.practice_wanted.emit)
        _add(help_, "&About sigdesk", partial(about.show, workspace, window))

    def serve(self, page: Page) -> None:
        """Point the File and Edit commands at this page."""
        self._page = page
        for method, action in self._page_actions.items():
            action.setEnabled(hasattr(page, method))

    def _for_page(self, menu: QMenu, text: str, method: str, key: Key | str) -> None:
        self._page_actions[method] = _add(menu, text, lambda: getattr(self._page, method)(), key)


def _add(menu: QMenu, text: str, command: Callable[[], object], key: Key | str = "") -> QAction:
    action = menu.addAction(text)
    action.setShortcut(QKeySequence(key))
    # The lambda keeps Qt's `checked` argument from the command.
    action.triggered.connect(lambda: command())
    return action


def _change_theme(mode: theme.Mode) -> None:
    settings().setValue("theme", mode.value)
    theme.apply(mode)
