"""The tabs as a user works them, down to the pixels."""

from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QImage, QWheelEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

import sigdesk
from sigdesk.gui import theme
from sigdesk.gui.explain import colours
from sigdesk.gui.explain.export import export
from sigdesk.gui.explain.legend import keys
from sigdesk.gui.explain.marks import Glyphs
from tests.gui.explain.drawing import alike, colour_at, graded, labelled, of_type, on_screen

LEFT = Qt.MouseButton.LeftButton
COMMON = ["Evidence", "What if"]


def visit_all(views, drawn):
    for title in views.titles:
        view = views.show_view(title)
        drawn()
        assert keys(view.figure), title
        assert view.caption.text().endswith("."), title
        assert ". " not in view.caption.text(), title


def turn_wheel(view, at, notches):
    keys, phase = Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
    at, none, angle = QPointF(at), Qt.MouseButton.NoButton, QPoint(0, 120 * notches)
    event = QWheelEvent(at, at, QPoint(), angle, none, keys, phase, False)
    QApplication.sendEvent(view.canvas, event)


def test_tabs_follow_the_experts_that_scored(views, drawn, scan, pen):
    views.show_verdict(scan)
    newer = ["Differences", "Line quality", "Proportions"]
    assert views.titles == ["Scores", *newer, "Preprocessing", "Grids", "LBP", "SIFT", *COMMON]
    visit_all(views, drawn)
    views.show_view("SIFT")
    views.show_verdict(pen)
    assert views.tabText(views.currentIndex()) == "Scores"
    assert views.titles[1:] == ["Trace", "Warping", "Time functions", "HMM", "Features", *COMMON]
    visit_all(views, drawn)


def test_every_offered_tab_has_room_in_the_bar(views, drawn, scan, pen):
    for verdict in (scan, pen):
        views.hide()  # as it is while the next verdict is awaited
        views.show_verdict(verdict)
        views.show()
        drawn()
        offered = [index for index in range(views.count()) if views.isTabVisible(index)]
        assert all(views.tabBar().tabRect(index).width() > 20 for index in offered)


def unusual(hand, case):
    forged = hand.forged_trace(1)
    match case:
        case "one scan":
            return [hand.scan(0)], hand.forged_scan(1)
        case "one trace":
            return [hand.trace(0)], forged
        case "fifty traces":
            return [hand.trace(i) for i in range(50)], forged
        case "no pressure":
            return [hand.trace(0), hand.trace(1)], replace(forged, pressure=None)
        case "shape":
            return [hand.trace(0), hand.trace(1)], replace(forged, t=None)


@pytest.mark.parametrize(
    ("case", "profile"),
    [
        ("one scan", "classic"),
        ("one scan", "default"),
        ("one trace", "classic"),
        ("fifty traces", "default"),
        ("no pressure", "classic"),
        ("no pressure", "default"),
        ("shape", "default"),
    ],
)
def test_every_tab_draws_an_unusual_verdict_in_little_room(views, drawn, hand, case, profile):
    known, questioned = unusual(hand, case)
    views.resize(500, 200)
    views.show_verdict(sigdesk.enroll(known, profile).verify(questioned))
    visit_all(views, drawn)


def test_a_profile_without_the_papers_experts_points_to_classic(views, qtbot, scan):
    views.show_verdict(scan)
    more = views.indexOf(views.more)
    assert not views.isTabVisible(more)
    kept = {name: scan.explanations[name] for name in ("strokes", "hog-polar")}
    asked = []
    views.classic_wanted.connect(lambda: asked.append(True))
    views.show_verdict(replace(scan, profile="default", explanations=kept))
    assert views.isTabVisible(more)
    assert views.more.hint.text().endswith(": LBP, SIFT.")
    views.setCurrentIndex(more)
    assert views.use_classic.isVisible()
    qtbot.mouseClick(views.use_classic, LEFT)
    assert asked


def test_a_new_verdict_takes_the_old_picture_away_at_once(views, show, scan, pen):
    view = show(scan, "Scores")
    views.show_verdict(pen)
    assert view.figure is None
    assert not views.ready


def test_the_known_signature_stays_chosen_from_tab_to_tab(views, show, drawn, qtbot, scan):
    first = show(scan, "Preprocessing")
    second = views.show_view("SIFT")
    drawn()
    nearest = scan.explanations["network"].nearest
    assert second.figure.panels[1].title.startswith(f"Known {nearest + 1} (nearest)")
    qtbot.keyClick(second.boxes["Known"], Qt.Key.Key_Up if nearest else Qt.Key.Key_Down)
    expected = f"Known {nearest or 2}:"
    drawn()
    assert second.figure.panels[1].title.startswith(expected)
    views.show_view("Preprocessing")
    drawn()
    assert first.figure.panels[1].title == first.boxes["Known"].currentText()
    assert first.figure.panels[1].title.startswith(expected)


def test_a_zone_has_the_colour_of_its_deviation_on_the_screen(show, scan):
    view = show(scan, "Grids")
    zones = graded(view.figure.panels[0])
    ramp, worst = zones.colour.ramp, zones.colour.values.argmax()
    core = zones.polygons[worst]
    # Ink and the glyph cover part of it.
    places = (core[0] + share * (core[17] - core[0]) for share in np.linspace(0.1, 0.9, 9))
    shade = ramp.shades[ramp.steps(zones.colour.values)[worst]]
    assert not alike(shade, theme.PAPER)
    assert any(alike(colour_at(view, 0, place), shade, 2) for place in places)


def test_ink_lies_under_its_own_coordinates_at_any_zoom(show, drawn, scan):
    view = show(scan, "Preprocessing")
    mask = labelled(view.figure.panels[0], "Ink").mask
    solid = np.lib.stride_tricks.sliding_window_view(mask, (3, 3)).all(axis=(2, 3))
    row, column = np.argwhere(solid)[solid.sum() // 2] + 1
    turn_wheel(view, on_screen(view, 0, (column, row)), 10)
    drawn()
    for x in range(column - 8, column + 9):
        assert alike(colour_at(view, 0, (x, row)), theme.INK if mask[row, x] else theme.PAPER)


def test_zoom_and_pan_are_linked_between_questioned_and_known(show, qtbot, scan):
    view = show(scan, "Grids")

    def zooms():
        return [placed.zoom for placed in view.canvas.arranged().panels]

    whole, chosen = zooms(), view.choices["Zone"].current
    point = view.figure.panels[0].spots[9].area.mean(axis=0)
    at = on_screen(view, 0, point)
    turn_wheel(view, at, 5)
    questioned, known, chart = zooms()
    assert questioned == known != chart == whole[2]
    assert (on_screen(view, 0, point) - at).manhattanLength() <= 6
    before = on_screen(view, 0, point)
    qtbot.mousePress(view.canvas, LEFT, pos=at)
    qtbot.mouseMove(view.canvas, at - QPoint(30, 10))
    qtbot.mouseRelease(view.canvas, LEFT, pos=at - QPoint(30, 10))
    assert on_screen(view, 0, point) == before - QPoint(30, 10)
    assert zooms()[1] == zooms()[0]
    qtbot.waitUntil(lambda: view.ready)
    assert view.choices["Zone"].current == chosen
    view.fit.click()
    assert zooms() == whole


def test_a_zone_is_chosen_by_a_click_on_either_signature_or_by_keys(show, drawn, qtbot, scan):
    view = show(scan, "Grids")
    middle = view.figure.panels[1].spots[4].area.mean(axis=0)
    qtbot.mouseClick(view.canvas, LEFT, pos=on_screen(view, 1, middle))
    drawn()
    assert view.figure.panels[2].title.startswith("Zone 5:")
    qtbot.keyClick(view.canvas, Qt.Key.Key_Right)
    qtbot.keyClick(view.canvas, Qt.Key.Key_Right)
    drawn()
    assert view.figure.panels[2].title.startswith("Zone 7:")


def test_a_click_on_a_glyph_lights_its_pattern_and_a_second_one_ends_that(show, drawn, qtbot, scan):
    view = show(scan, "LBP")
    code = scan.explanations["lbp-2f-fusion"].patterns.chosen(0, "best")[3]
    for expected in (f"Pattern {code}", "None"):
        at = on_screen(view, 2, of_type(view.figure.panels[2], Glyphs)[0].points[3])
        qtbot.mouseClick(view.canvas, LEFT, pos=at)
        drawn()
        assert view.choices["Pattern"].current == expected


def test_a_click_on_a_bin_shows_its_matches(show, drawn, qtbot, scan):
    view = show(scan, "SIFT")
    votes = scan.explanations["sift-th"].matches[view.boxes["Known"].currentIndex()].histogram
    last = np.flatnonzero(votes)[-1]
    qtbot.mouseClick(view.canvas, LEFT, pos=on_screen(view, 2, (last + 0.1, 1)))
    drawn()
    (bridge,) = view.figure.bridges
    assert (bridge.label, len(bridge.segments)) == (f"Bin {last + 1}", votes[last])


def test_a_change_of_theme_reaches_hidden_tabs_too(views, show, drawn, pen):
    view = show(pen, "Scores")
    views.show_view("Evidence")
    theme.apply(theme.Mode.DARK)
    views.show_view("Scores")
    drawn()
    diamond = labelled(view.figure.panels[0], "This signature").points[0]
    assert alike(colour_at(view, 0, diamond), theme.DARK.text)


@pytest.mark.parametrize("stops", [colours.AMOUNT, colours.HEAT, colours.WASH])
def test_ramps_can_be_read_by_lightness_alone(stops):
    shades = colours.Ramp("", stops, 0, 1, ("", "")).shades
    luminance = np.array([shade.getRgbF()[:3] for shade in shades]) ** 2.2 @ (0.21, 0.72, 0.07)
    assert len(set(np.sign(np.diff(luminance)))) == 1


def test_export_asks_for_a_name_and_writes_a_png(views, show, answer, qtbot, scan, tmp_path):
    view = show(scan, "Preprocessing")

    def name_it(dialog):
        dialog.setDirectory(str(tmp_path))
        dialog.accept()

    answer(name_it)
    with qtbot.waitSignal(views.exported, timeout=60_000) as saved:
        view.export.click()
    assert saved.args == [tmp_path / "preprocessing.png"]
    image = QImage(str(saved.args[0]))
    pixels = np.frombuffer(image.constBits(), np.uint32)
    assert (image.width(), image.height()) == (2000, 1200)
    assert (pixels & 0xFFFFFF == int(theme.INK[1:], 16)).sum() > 5000


def test_an_svg_has_its_texts_as_text_whatever_the_file_names(views, show, qtbot, pen, tmp_path):
    name = "<b>a & b"
    view = show(replace(pen, known=(replace(pen.known[0], source=name),) * 4), "Trace")
    with qtbot.waitSignal(views.exported, timeout=60_000):
        view.save(path := tmp_path / "trace.svg")
    texts = " ".join(" ".join(ElementTree.parse(path).getroot().itertext()).split())
    assert all(words in texts for words in (view.caption.text(), "Speed:", name))
    assert QSvgRenderer(str(path)).isValid()


@pytest.mark.parametrize("name", ["missing/scores.png", "scores.txt"])
def test_a_picture_that_cannot_be_saved_is_refused(show, pen, tmp_path, name):
    view = show(pen, "Scores")
    with pytest.raises(sigdesk.InputError, match="scores"):
        export(tmp_path / name, "Scores", view.figure, view.font(), {})
    assert not list(tmp_path.iterdir())
