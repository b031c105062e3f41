"""The window as a whole: starting, themes, faults, and the Library menu."""

import os
import subprocess
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QColor
from PySide6.QtWidgets import QApplication

from sigdesk import cli
from sigdesk.gui import application, practice, theme
from sigdesk.gui.dialogs import faults, passphrase
from sigdesk.gui.dialogs.base import confirm
from sigdesk.gui.pages import PAGES
from sigdesk.gui.plots import Plot
from sigdesk.gui.workspace import Workspace
from sigdesk.library import Library, audit, is_encrypted, maintenance
from sigdesk.signature import Kind

SECRET = "a long secret"


def command(window, text):
    (action,) = (a for a in window.menus.findChildren(QAction) if a.text().replace("&", "") == text)
    action.trigger()


def test_the_window_opens_without_the_slow_imports(tmp_path):
    script = f"""
import sys
from pathlib import Path
from sigdesk.gui import application
from sigdesk.gui.workspace import Workspace
from sigdesk.library import Library
app = application.start()
application.open_window(Workspace(Library(Path({str(tmp_path / "new.sigdesk")!r})))).close()
print(*(name for name in ("scipy", "sklearn", "pyqtgraph", "reportlab") if name in sys.modules))
"""
    settings = os.environ | {"XDG_CONFIG_HOME": str(tmp_path)}
    assert subprocess.check_output([sys.executable, "-c", script], env=settings).strip() == b""


def test_every_page_fits_a_small_laptop(window, enrol, settle):
    enrol("A very long name " * 11, count=1)
    for entry in PAGES:
        window.show_page(entry.name)
        settle()
        least = window.minimumSizeHint()
        assert least.width() <= 1366 and least.height() <= 700, entry.name


def test_demo_has_synthetic_signers_and_leaves_nothing(app, monkeypatch, settle):
    def use():
        (window,) = application.windows
        workspace, page = window.workspace, window.pages["verify"]
        settle(workspace)
        assert [person.synthetic for person in workspace.library.signers()] == [True]
        page.trials.buttons["Genuine by pen"].click()
        settle(workspace)
        assert page.summary.banner.decision.text() == "Accept"
        paths.append(workspace.library.path)
        window.close()

    paths = []
    monkeypatch.setattr(practice, "SIGNERS", 1)
    monkeypatch.setattr(application, "start", lambda: app)
    monkeypatch.setattr(application, "warm_up", id)
    monkeypatch.setattr(app, "exec", use)
    with pytest.raises(SystemExit, match="0"):
        cli.main(["demo"])
    assert not paths[0].parent.exists()
    assert not os.path.lexists(os.environ["SIGDESK_LIBRARY"])


def test_page_and_theme_are_remembered(window, workspace):
    command(window, "Signers")
    command(window, "Dark")
    assert window.grab().toImage().pixelColor(700, 2).lightness() < 80
    again = application.open_window(Workspace(Library(workspace.library.path)))
    assert list(again.pages) == ["signers"]
    assert application.chosen_mode() == theme.Mode.DARK
    again.close()


def test_a_plots_curve_reaches_the_screen(qtbot):
    plot = Plot("Test")
    qtbot.addWidget(plot)
    plot.redraw()
    plot.plot([0, 1], [0, 1], pen={"color": "#ff0000", "width": 3})
    plot.resize(200, 200)
    image = plot.grab().toImage()
    assert QColor("#ff0000") in [image.pixelColor(110, y) for y in range(200)]


def test_an_unexpected_error_shows_one_dialog_and_keeps_the_work(
    window, workspace, made, stylus, settle, monkeypatch
):
    pane = window.pages["verify"].questioned
    pane.start_signing()
    stylus.write(pane.pad, made(1, Kind.PEN, 0).signature)
    monkeypatch.setattr(sys, "excepthook", faults.hook)
    for _ in range(2):
        workspace.worker.start("Failing", lambda _: 1 / 0, id)
    settle()
    dialog = QApplication.activeModalWidget()
    assert "ZeroDivisionError" in dialog.details.toPlainText()
    dialog.ok.click()
    assert QApplication.activeModalWidget() is None
    assert window.isVisible()
    assert not pane.pad.empty


def test_what_another_program_adds_shows_up(window, workspace, made, settle, tmp_path):
    page, file = window.show_page("signers"), tmp_path / "a.inkml"
    file.write_bytes(made(1, Kind.PEN, 0).data)
    with pytest.raises(SystemExit, match="0"):
        cli.main(["enroll", "Signer C", str(file), "--library", str(workspace.library.path)])
    workspace.catch_up()
    settle()
    assert [(person.name, person.traces) for person in page.signers.people()] == [("Signer C", 1)]


def test_encrypt_back_up_and_restore_from_the_menu(
    window, workspace, enrol, answer, save_as, settle, tmp_path
):
    def type_twice(dialog):
        dialog.field.setText(SECRET)
        dialog.ok.click()
        assert "differ" in dialog.problem.text.text()
        dialog.again.setText(SECRET)
        dialog.ok.click()

    library, backup = workspace.library, tmp_path / "backup.sigdesk"
    enrol("Signer A", count=1)
    answer(type_twice)
    command(window, "Encrypt or Change Passphrase…")
    settle()
    assert "·  encrypted" in window.status.summary.text()
    save_as(backup.with_suffix(""))
    command(window, "Back Up…")
    settle()
    assert is_encrypted(library.path) and is_encrypted(backup)
    enrol("Signer B", count=0)
    save_as(backup)
    answer(lambda dialog: dialog.ok.click())
    command(window, "Restore a Backup…")
    settle()
    assert [person.name for person in window.show_page("signers").signers.people()] == ["Signer A"]
    assert maintenance.check(library) == []


def test_a_wrong_passphrase_is_asked_again(answer, tmp_path):
    def guess(dialog):
        for attempt in ("something else", SECRET):
            dialog.field.setText(attempt)
            dialog.ok.click()
        assert "wrong" in dialog.problem.text.text()

    Library(tmp_path / "locked.sigdesk", SECRET).close()
    answer(guess)
    with passphrase.open_or_recover(tmp_path / "locked.sigdesk", None) as library:
        assert library.count() == 0


@pytest.mark.parametrize("fault", ["damaged", "newer"])
def test_a_library_that_cannot_be_opened_is_explained_and_left_untouched(answer, tmp_path, fault):
    def read(dialog):
        assert fault in dialog.text.text().rpartition("\n")[2]
        dialog.reject()

    path = tmp_path / "odd.sigdesk"
    with Library(path) as library:
        page = library.db.value("SELECT rootpage FROM sqlite_schema WHERE name = 'signer'")
        if fault == "newer":
            library.db.run("PRAGMA user_version = 99")
    if fault == "damaged":
        with path.open("r+b") as file:
            file.seek(4096 * (page - 1))
            file.write(b"\xff" * 4096)
    before = path.read_bytes()
    answer(read)
    assert passphrase.open_or_recover(path, None) is None
    assert path.read_bytes() == before


def test_a_backup_can_replace_a_library_that_does_not_open(
    workspace, answer, monkeypatch, tmp_path
):
    workspace.library.add_signer("Signer A")
    path = tmp_path / "ruined.sigdesk"
    path.write_text("ruins")
    monkeypatch.setattr(passphrase, "choose_library", lambda *_: workspace.library.path)
    answer(lambda dialog: dialog.restore_button.click())
    with passphrase.open_or_recover(path, None) as library:
        assert library.find("Signer A")
    assert [kept.read_text() for kept in tmp_path.glob("ruined-before-*")] == ["ruins"]


def test_a_read_only_library_verifies_and_is_left_untouched(workspace, enrol, made, settle):
    person, path = enrol(), workspace.library.path
    path.chmod(0o400)
    before, locked = path.read_bytes(), Workspace(Library(path))
    window = application.open_window(locked)
    assert "read-only" in window.toast.text.text()
    for entry in PAGES:
        window.show_page(entry.name)
    page = window.show_page("verify")
    locked.choose(person.id)
    page.questioned.load(lambda: made(1, Kind.PEN, 8), page.verify)
    settle(locked)
    assert page.verdict
    assert audit.entries(locked.library.db)[-1].action == "import"
    window.close()
    assert path.read_bytes() == before


@pytest.mark.parametrize(("tabs", "answered"), [(0, False), (1, True)])
def test_enter_presses_the_button_that_has_the_focus(window, answer, qtbot, tabs, answered):
    def press(dialog):
        qtbot.waitUntil(dialog.isActiveWindow)
        for key in [Qt.Key.Key_Tab] * tabs + [Qt.Key.Key_Return]:
            qtbot.keyClick(dialog.focusWidget(), key)

    answer(press)
    assert confirm(window, "Erase?", "For good.", "Erase") == answered
