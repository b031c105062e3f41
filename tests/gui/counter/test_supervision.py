import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog

from sigdesk.counter.rules import choices
from sigdesk.gui import application
from sigdesk.gui.counter import day, displays, record
from sigdesk.gui.counter.dialogs import AppointDialog, Gate
from sigdesk.library import is_encrypted
from tests.counter.conftest import KEY, SUPERVISOR
from tests.gui.conftest import PATIENCE_MS
from tests.gui.counter.conftest import wait_for

WAYS_OUT = {
    "close": lambda play: play.window.close(),
    "quit": lambda play: QApplication.closeAllWindows(),
    "keys": lambda play: play.key("Q", Qt.KeyboardModifier.ControlModifier),
}


def guess(dialog):
    assert isinstance(dialog, Gate)
    dialog.field.setText("a guess")
    dialog.accept()
    wait_for(dialog)
    assert dialog.isVisible() and "not the supervisor's" in dialog.problem.text.text()
    dialog.reject()


@pytest.mark.parametrize("way", WAYS_OUT)
def test_leaving_needs_the_passphrase(play, answer, qtbot, way):
    asked = []
    answer(lambda dialog: asked.append(guess(dialog)))
    WAYS_OUT[way](play)
    qtbot.waitUntil(lambda: bool(asked))
    assert play.window.isVisible()
    play.admit()
    with qtbot.waitSignal(play.window.left):
        WAYS_OUT[way](play)


def test_the_customers_window_cannot_be_closed(two_displays, play):
    assert not play.surface.close() and play.surface.isVisible()


def test_the_page_needs_the_passphrase_each_time(play, answer):
    answer(guess)
    play.key("F9")
    assert play.window.supervision is None
    assert play.supervise().isVisible()
    play.key("Escape")
    assert play.window.supervision is None
    answer(guess)
    play.key("F9")
    assert play.window.supervision is None


def test_the_page_locks_itself_even_under_a_dialog(play, customer, desk, qtbot):
    page = play.supervise()
    page.customers.open(desk.library.signer(customer))
    play.settle()
    page.watch.start(20)
    page.customers.record.erase.click()
    qtbot.waitUntil(lambda: play.window.supervision is None)
    assert desk.library.count() == 1


def test_policy_shows_measured_rates_and_takes_effect(play, desk):
    form = play.supervise().policy
    for name, rates in choices().items():
        assert f"Referred {rates.refer:.1f}%" in form.levels[name].accessibleDescription()
    form.levels[strictest := list(choices())[-1]].click()
    form.language.setCurrentText("French")
    form.attempts.setCurrentText("2")
    form.save.click()
    assert (desk.rules.strictness, desk.rules.attempts) == (strictest, 2)
    assert play.surface.clear.text() == "Effacer" and form.window().supervision


def test_undo_export_and_erase(play, desk, customer, hand, answer, tmp_path, monkeypatch):
    monkeypatch.setattr(record, "choose_target", lambda *_: tmp_path / "all.zip")
    monkeypatch.setattr(day, "choose_target", lambda *_: tmp_path / "day.csv")
    play.find("1001")
    play.sign(hand.clear[0])
    page = play.supervise()
    shown = page.customers.record
    assert len(shown.known.samples) == 6
    shown.undo.click()
    assert len(shown.known.samples) == 5
    shown.export.click()
    play.settle()
    assert (tmp_path / "all.zip").exists()
    answer(lambda dialog: dialog.accept())
    shown.erase.click()
    play.settle()
    assert page.customers.record is None and desk.library.count() == 0
    play.key("F3")
    play.settle()
    play.window.log.export.click()
    play.settle()
    exported = (tmp_path / "day.csv").read_text()
    assert "erasure" in exported and "Customer A" not in exported


def test_enrolling_again_locks_the_page(play, desk, customer, answer):
    page = play.supervise()
    page.customers.open(desk.library.signer(customer))
    answer(lambda dialog: dialog.accept())
    page.customers.record.again.click()
    assert play.window.supervision is None and play.surface.agree.isVisible()


def test_import(play, desk, hand, answer, tmp_path, monkeypatch):
    folder = tmp_path / "customers" / "Customer B (2)"
    folder.mkdir(parents=True)
    (folder / "one.inkml").write_bytes(hand.items[0].data)
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(folder.parent))
    page, told = play.supervise(), []
    play.fill("Paper forms")
    answer(lambda dialog: (told.append(dialog.text.text()), dialog.accept()))
    page.import_customers()
    assert told == ["1 customer added, 0 skipped."] and desk.library.find("2").traces == 1


def test_the_displays_are_shared_out(monkeypatch):
    class Screen(str):
        name = str.__str__

    screens = [Screen("desk"), Screen("tablet")]
    monkeypatch.setattr(displays.QGuiApplication, "screens", lambda: screens)
    assert displays.assign() == ("desk", "tablet")
    for choice, shares in (("desk", ("tablet", "desk")), (displays.SHARED, ("desk", None))):
        displays.choose(choice)
        assert displays.assign() == shares
    displays.choose("tablet")
    screens.pop()
    assert displays.assign() == ("desk", None)


def typing(text):
    def act(dialog):
        dialog.field.setText(text)
        getattr(dialog, "again", dialog.field).setText(text)
        dialog.accept()
        wait_for(dialog)

    return act


def test_the_app_converts_its_library_and_gives_way(window, answer, qtbot):
    page, library = window.show_page("counter"), window.workspace.library
    answer(lambda dialog: dialog.reject())
    page.start()
    assert page.counter is None and not is_encrypted(library.path)

    def appoint(dialog):
        if isinstance(dialog, AppointDialog):
            typing(SUPERVISOR)(dialog)
        else:
            answer(appoint)

    answer(typing(KEY))
    answer(appoint)
    page.start()
    qtbot.waitUntil(lambda: page.counter is not None, timeout=PATIENCE_MS)
    assert is_encrypted(library.path) and not window.isVisible()
    answer(typing(SUPERVISOR))
    with qtbot.waitSignal(page.left, timeout=PATIENCE_MS):
        page.counter.close()
    assert window.isVisible() and library.count() == 0


def test_the_demo_signs_by_itself(qtbot, monkeypatch):
    monkeypatch.setattr(application.practice, "SIGNERS", 1)
    window = application.open_practice()
    page = window.show_page("counter")
    page.start()
    qtbot.waitUntil(lambda: page.counter is not None, timeout=PATIENCE_MS)
    counter = page.counter
    counter.visit.serve(counter.serving.finder.people[0])
    counter.surface.agree.click()
    qtbot.waitUntil(counter.practice.genuine.isEnabled, timeout=PATIENCE_MS)
    counter.practice.genuine.click()
    qtbot.waitUntil(lambda: counter.visit.outcome is not None, timeout=PATIENCE_MS)
    assert counter.visit.outcome.decision != "reject"
    counter.dismiss()
    window.close()
