import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QPoint, Qt, QTranslator
from PySide6.QtTest import QTest

from sigdesk.counter.rules import Rules
from sigdesk.gui.counter import languages, surface


def test_a_translation_loads_and_english_comes_back(play):
    play.surface.follow(Rules(language="de"))
    play.surface.ask_signature(2)
    assert play.surface.done.text() == "Fertig"
    assert play.surface.count.text() == "Unterschrift 2 von 5"
    assert "biometrische" in play.surface.consent.text()
    assert play.window.keys["F2"].text().startswith("Serve")
    play.surface.follow(Rules(language="not shipped"))
    assert play.surface.done.text() == "Done"


def test_the_compiled_translations_cover_what_lupdate_finds(tmp_path):
    lupdate = shutil.which("pyside6-lupdate", path=Path(sys.executable).parent)
    if not lupdate:
        pytest.skip("Qt's tools are not beside this interpreter")
    subprocess.run([lupdate, surface.__file__, "-ts", tmp_path / "found.ts"], check=True)
    texts = [source.text for source in ElementTree.parse(tmp_path / "found.ts").iter("source")]
    assert "Done" in texts and {"de", "es", "fr"} <= languages.available().keys()
    for path in languages.FOLDER.glob("*.qm"):
        translator = QTranslator()
        assert translator.load(str(path))
        assert [t for t in texts if not translator.translate("CustomerSurface", t)] == []


def test_a_finger_signs_clears_and_confirms(two_displays, play, customer):
    play.find("1001")
    pad, screen = play.surface.pad, QTest.createTouchDevice()
    assert not play.surface.done.isEnabled()
    assert min(button.height() for button in (play.surface.done, play.surface.clear)) >= 60

    def draw():
        window, centre = play.surface.windowHandle(), pad.mapTo(play.surface, pad.rect().center())
        places = [centre + QPoint(8 * n, 30 * (n % 3)) for n in range(20)]
        QTest.touchEvent(window, screen).press(0, places[0]).commit()
        for place in places[1:]:
            QTest.touchEvent(window, screen).move(0, place).commit()
            QTest.qWait(25)
        QTest.touchEvent(window, screen).release(0, places[-1]).commit()

    draw()
    assert not pad.empty
    play.touch(play.surface.clear)
    assert pad.empty
    draw()
    play.touch(play.surface.done)
    assert play.title in ("Refer", "Reject")


def test_a_hand_that_rests_on_a_button_does_not_press_it(play, customer, hand, stylus):
    play.find("1001")
    QTest.mousePress(play.surface.clear, Qt.MouseButton.LeftButton)
    stylus.write(play.surface.pad, hand.clear[0])
    QTest.mouseRelease(play.surface.clear, Qt.MouseButton.LeftButton)
    assert not play.surface.pad.empty


def test_a_dot_is_asked_for_again_and_costs_no_attempt(play, customer, desk, stylus):
    play.find("1001")
    stylus.send(play.surface.pad, 50, 50, 0.4, 0)
    stylus.send(play.surface.pad, 50, 50, 0, 10)
    play.touch(play.surface.done)
    assert play.surface.signing and "whole signature" in play.surface.prompt.text()
    assert desk.attempts_left(customer) == 3


def test_the_device_check_reads_the_customers_pad(two_displays, play, hand, stylus, qtbot):
    play.key("F4")
    rows = play.window.device.rows
    stylus.write(play.surface.pad, hand.clear[0])
    qtbot.waitUntil(lambda: rows["Device"][1].text() == "Test pen")
    assert rows["Rate"][1].text() == "100 samples a second" and not rows["Pressure"][2].text()
    assert "tilt sensor" in rows["Tilt"][2].text()
    play.key("Escape")
    assert play.surface.pad.empty and not play.surface.pad.isVisible()
