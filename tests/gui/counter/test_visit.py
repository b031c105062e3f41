import logging
import tempfile
from datetime import date

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QWidget

from sigdesk.counter import consent, log
from sigdesk.counter.rules import Rules
from sigdesk.formats.traces import build_trace
from sigdesk.gui.workspace import settings
from sigdesk.library import LibraryError, maintenance

CTRL = Qt.KeyboardModifier.ControlModifier


def words(widget):
    parts = widget.findChildren(QLabel) + widget.findChildren(QAbstractButton)
    return " ".join(part.text() for part in parts)


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    for variable in ("TMPDIR", "SQLITE_TMPDIR", "XDG_CACHE_HOME", "HOME"):
        monkeypatch.setenv(variable, str(tmp_path))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_a_whole_visit_on_both_surfaces(
    scratch, two_displays, play, desk, boss, hand, answer, caplog, capfd, qtlog
):
    caplog.set_level(logging.DEBUG)
    surface, name = play.surface, "Unmistakable Customer"
    boss.set_rules(Rules(consent="<b>Our</b> own words"))
    play.window.arrange()
    assert surface.isWindow() and surface.isFullScreen()

    play.fill(name, "4711")
    play.key("N", CTRL)
    assert play.title == "Consent"
    play.touch(surface.agree)
    for trace in (*hand.known[:2], hand.wrong[0], *hand.known[2:4]):
        play.sign(trace)
    assert play.title == "Signature 5 of 5" and "unlike" in play.window.serving.view.reason.text()
    play.sign(hand.known[4])
    assert play.title == "Enrolled"
    person = desk.library.find("4711")
    assert consent.latest(desk.db, person.id).text == "<b>Our</b> own words"
    assert {sample.device for sample in desk.library.samples(person.id)} == {"Test pen"}

    play.find("unmis")
    assert play.title == "Waiting for the signature"
    play.sign(hand.clear[0])
    assert play.title == "Accept" and surface.pad.empty
    assert not any(told in words(surface) for told in (name, "Accept"))
    assert desk.library.signer(person.id).traces == 6

    play.find("4711")
    play.sign(hand.wrong[1])
    assert play.title == "Reject" and play.window.serving.view.note.text() == "2 attempts left"
    play.key("Return")
    play.sign(hand.clear[0])
    assert play.title == "Refer" and "copy" in play.window.serving.view.reason.text()
    play.find("4711")
    assert play.title == "Supervisor needed" and not surface.signing

    def decide(dialog):
        play.await_keyboard(dialog)
        QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_Down)
        QTest.keyClick(dialog, Qt.Key.Key_Return)
        play.settle()
        assert "reason" in dialog.problem.text.text()
        QTest.keyClicks(dialog.reason, "Passport checked")
        QTest.keyClick(dialog, Qt.Key.Key_Return)

    play.admit()
    answer(decide)
    play.key("Return")
    assert play.title == "Accept" and desk.attempts_left(person.id) == 3

    play.key("F3")
    play.settle()
    decided = [(line.event, line.decision) for line in play.window.log.model.lines if line.decision]
    assert decided[::-1] == [
        *(("signature", decision) for decision in ("accept", "reject", "refer")),
        ("override", "accept"),
    ]
    QTest.keyClicks(QApplication.focusWidget(), "passport")
    assert len(play.window.log.model.lines) == 1
    assert maintenance.check(desk.library) == []

    # Nothing but the library was written, and neither it nor any message gives anything away.
    assert [path.name for path in scratch.rglob("*")] == [desk.library.path.name]
    said = [*capfd.readouterr(), caplog.text, *(record.message for record in qtlog.records)]
    said += [repr(settings().value(key)) for key in settings().allKeys()]
    everything = desk.library.path.read_bytes() + "".join(said).encode()
    assert not any(trace in everything for trace in (b"nmistakable", b"<ink", b"Passport"))


def test_one_display_is_taken_in_turns(play, customer, hand, desk):
    surface = play.surface
    assert not surface.isVisible() and not play.window.serving.finder.people
    play.find("cust")
    assert surface.isVisible() and not play.window.pages.isVisible()
    play.key("F3")
    assert surface.isVisible()
    play.sign(hand.clear[0])
    assert play.title == "Accept" and not surface.isVisible()
    play.key("Return")
    assert play.title is None and not play.window.serving.finder.field.text()


def test_arrows_choose_among_namesakes(play, customer, desk):
    desk.library.add_signer("Customer A", "1002")
    play.key("Return")
    assert play.window.visit.step is None
    QTest.keyClicks(QApplication.focusWidget(), "customer a")
    play.key("Down")
    play.key("Return")
    assert play.window.visit.enrolment.number == "1002"


def test_the_clerk_is_told_of_a_simple_signature_and_chooses(play):
    t = np.linspace(0, 1, 90)
    tick = build_trace(100 * t, 40 * np.sin(4 * t), np.zeros(90, int), t=t)
    play.fill("Customer B")
    play.key("N", CTRL)
    play.touch(play.surface.agree)
    for key, number in (("Return", "1"), ("F7", "2")):
        play.sign(tick)
        assert play.title == "Too simple to protect"
        play.key(key)
        assert play.surface.count.text() == f"Signature {number} of 5"


def test_who_declines_leaves_nothing_behind(play, desk):
    play.fill("Customer B")
    play.key("N", CTRL)
    play.touch(play.surface.decline)
    assert play.title == "No consent" and desk.library.count() == 0


def test_a_customer_from_elsewhere_is_asked_for_consent_once(play, desk, hand):
    person = desk.library.add_signer("Customer B")
    desk.library.add_samples(person.id, hand.items)
    play.find("b")
    play.touch(play.surface.agree)
    assert play.surface.signing and "biometric" in consent.latest(desk.db, person.id).text
    play.key("Escape")
    assert play.title == "Stopped"
    play.find("b")
    assert play.surface.signing


def test_idle_ink_is_wiped_and_costs_no_attempt(play, customer, desk, hand, stylus, qtbot):
    play.find("1001")
    stylus.write(play.surface.pad, hand.clear[0])
    assert play.surface.idle.interval() == 1000 * desk.rules.idle_seconds
    assert play.surface.idle.isActive() and not play.surface.pad.empty
    play.surface.idle.start(1)
    qtbot.waitUntil(lambda: play.title == "Timed out")
    assert play.surface.pad.empty and desk.attempts_left(customer) == 3


def test_a_failed_write_shows_no_verdict(play, customer, hand, monkeypatch):
    def full(*_, **__):
        raise LibraryError("", "the disk is full")

    play.find("1001")
    with monkeypatch.context() as patch:
        patch.setattr(log, "record", full)
        play.sign(hand.clear[0])
    assert play.title == "No result"
    play.key("Return")
    play.sign(hand.clear[1])
    assert play.title == "Accept"


def test_whatever_takes_the_keyboard_has_a_name(play, customer, desk):
    page = play.supervise()
    page.customers.open(desk.library.signer(customer))
    assert log.of_day(desk.db, date.today())[-1].note == "Viewed by a supervisor"
    unnamed = [
        widget
        for widget in play.window.findChildren(QWidget)
        if widget.focusPolicy() & Qt.FocusPolicy.TabFocus
        and widget.window() is play.window
        and not widget.focusProxy()
        and widget not in play.window.serving.view.buttons
        and not QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)
    ]
    assert unnamed == []
