import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QTransform
from PySide6.QtWidgets import QFileDialog

from sigdesk.casework.case import Role
from sigdesk.gui.capture.page_dialog import PageDialog
from sigdesk.gui.casework import page as page_module
from sigdesk.gui.casework.overlay import Mode
from sigdesk.library import maintenance
from tests.casework.helpers import copied, pages_of, pen, saved, scan, start, start_by_pen

Q, K = Role.QUESTIONED, Role.KNOWN
LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def page(window, settle):
    shown = window.show_page("cases")
    settle()
    return shown


@pytest.fixture
def tab(page, settle):
    def show(title):
        shown = page.show_tab(title)
        settle()
        return shown

    return show


@pytest.fixture
def by_pen(page):
    page.desk.open(start_by_pen(page.desk.cases))


@pytest.fixture
def on_paper(page):
    page.desk.open(start(page.desk.cases, [scan(0), scan(1)], [copied(scan(1))]))


def filled(**texts):
    def act(dialog):
        for name, text in texts.items():
            getattr(dialog, name).setText(text)
        dialog.accept()

    return act


def drag(qtbot, widget, start, end):
    qtbot.mousePress(widget, LEFT, pos=start)
    qtbot.mouseMove(widget, end)
    qtbot.mouseRelease(widget, LEFT, pos=end)


def test_from_no_case_to_sorted_results_and_their_files(
    page, answer, settle, tmp_path, monkeypatch
):
    answer(filled(identifier="A/1", examiner="Examiner A"))
    page.new_case()
    settle()
    items = page.tabs["Items"]
    asked = saved(tmp_path / "asked", pen(5), copied(pen(0)))
    (asked / "bad.png").write_text("no")
    items.listings[K].add_paths([saved(tmp_path / "known", pen(0), pen(1), pen(2))])
    items.listings[Q].add_paths([asked])
    settle()
    table = items.listings[Q].table
    assert "bad.png" in items.skipped.text.text()
    assert table.texts(3) == ["Not examined"] * 2
    page.examine.click()
    settle()
    assert table.texts(3)[0] == "Refer: superimposes on K1"
    table.select(0)
    for order in Qt.SortOrder:
        table.sortByColumn(5, order)
        scores = list(map(float, table.texts(5)))
        assert scores == sorted(scores, reverse=order == Qt.SortOrder.DescendingOrder)
        assert table.selected == [0]

    monkeypatch.setattr(page_module, "choose_target", lambda _, __, s, f: tmp_path / (s + min(f)))
    page.show_tab("Details").texts["opinion"].setPlainText("Typed a moment ago")
    for export in (page.save_report, page.export_table, page.export_case):
        export()
    settle()
    assert "Typed a moment ago" in " ".join(pages_of(tmp_path / "A-1.pdf"))
    assert "copy.inkml" in (tmp_path / "A-1.csv").read_text("utf-8-sig")
    monkeypatch.setattr(
        QFileDialog, "getOpenFileName", lambda *_, **__: (tmp_path / "A-1.sigcase", "")
    )
    page.import_case()
    settle()
    assert page.picker.currentText() == "A/1 (2)"
    assert "scores are the same" in page.window().toast.text.text()


def test_no_verdict_outlives_a_change_of_the_items(page, by_pen, tab, settle, answer):
    page.examine.click()
    verdict = tab("Verdict")
    assert verdict.summary.isVisible()
    items = tab("Items")
    items.listings[K].table.select(0)
    answer(filled())
    items.listings[K].remove.click()
    assert items.listings[Q].table.texts(3) == ["Not examined"] * 2
    assert items.stale.isVisible()
    tab("Verdict")
    assert not verdict.summary.isVisible()
    verdict.examine.click()
    settle()
    assert len(verdict.outcome.verdict.known) == 3


def test_a_page_with_two_signatures_asks_which(page, by_pen, tab, settle, qtbot, tmp_path):
    sheet = Image.new("RGB", (1700, 2300), "white")
    for index in range(2):
        sheet.paste(Image.fromarray(scan(index).signature.pixels), (300, 500 + 800 * index))
    sheet.save(tmp_path / "sheet.png", dpi=(200, 200))
    tab("Items").listings[K].add_paths([tmp_path / "sheet.png"])
    settle()
    dialog = page.findChild(PageDialog)
    qtbot.waitUntil(lambda: len(dialog.proposals.wanted()) == 2, timeout=120_000)
    dialog.take()
    settle()
    assert [each.source for each in page.desk.case.known[4:]] == ["sheet.png"] * 2


def test_zoom_is_linked_until_it_is_not(on_paper, tab):
    tools = tab("Side by side")
    first, second = (side.viewer for side in tools.sides.values())
    first.camera.magnify(2, QPointF(40, 0))
    assert (second.camera.zoom, second.camera.pan) == (2, QPointF(-40, 0))
    assert first.transform(first.layer).m11() == pytest.approx(second.transform(second.layer).m11())
    tools.linked.setChecked(False)
    second.camera.magnify(2)
    assert first.camera.zoom == 2


def test_ruler_protractor_and_note_are_stored(page, on_paper, tab, qtbot, answer):
    tools = tab("Side by side")
    side, viewer = tools.sides[K], tools.sides[K].viewer
    viewer.camera.magnify(1.3)

    def at(x, y):
        return viewer.on_screen(viewer.layer, (x, y)).toPoint()

    tools.tools["Ruler"].click()
    drag(qtbot, viewer, at(150, 100), at(450, 100))
    tools.tools["Protractor"].click()
    for point in (QPoint(200, 100), QPoint(100, 100), QPoint(150, 50)):
        qtbot.mouseClick(viewer, LEFT, pos=point)
    tools.tools["Note"].click()
    answer(filled(field="<b>Blunt</b>"))
    qtbot.mouseClick(viewer, LEFT, pos=QPoint(80, 80))
    length, angle, _ = side.annotations.texts(2)
    assert float(length.removesuffix(" mm")) == pytest.approx(25.4, abs=0.2)
    assert angle == "45.0°"

    def calibrate(dialog):
        dialog.unit.setCurrentIndex(1)
        filled(value="10")(dialog)

    answer(calibrate)
    side.resolution.click()
    assert side.annotations.texts(2)[0] == "10.0 mm"
    side.annotations.select(2)
    side.delete.click()
    assert len(page.desk.case.known[0].annotations) == 2
    page.undo()
    assert page.desk.cases.get(page.desk.case.id).known[0].annotations[2].text == "<b>Blunt</b>"


def test_a_copy_opens_on_its_overlay_and_can_be_moved_by_hand(page, on_paper, tab, settle, qtbot):
    def coloured():
        blue, _, red, _ = np.array(viewer.grab().toImage().constBits()).reshape(-1, 4).astype(int).T
        return (np.abs(red - blue) > 150).sum()

    page.examine.click()
    settle()
    table = page.tabs["Items"].listings[Q].table
    table.activated.emit(table.model().index(0, 0))
    settle()
    overlay = page.tabs["Overlay"]
    viewer, fitted = overlay.viewer, QTransform(overlay.viewer.placement(overlay.viewer.pair))
    assert overlay.other.currentText().startswith("K2")
    assert "copy" in overlay.finding.text()
    together = coloured()
    drag(qtbot, viewer, QPoint(200, 200), QPoint(230, 220))
    assert coloured() > 3 * together
    overlay.turn.setValue(50)
    overlay.automatic.click()
    assert viewer.placement(viewer.pair) == fitted

    overlay.mode.setCurrentText(Mode.FLICKER)
    overlay.centred.click()
    frame, top = viewer.grab().toImage(), viewer.on_top
    qtbot.waitUntil(lambda: viewer.on_top != top)
    assert viewer.grab().toImage() != frame


def test_measurements_matrix_and_samples_follow_the_chosen_item(page, by_pen, tab, settle):
    measured = tab("Measurements").table
    genuine = dict(zip(measured.texts(0), measured.texts(1), strict=True))
    page.pickers[Q].activated.emit(1)
    settle()
    assert measured.texts(1)[list(genuine).index("Duration")] != genuine["Duration"]
    matrix = tab("Known matrix")
    assert [text == "–" for text in matrix.table.texts(2)] == [False, True, False, False]
    assert "complexity" in matrix.note.text()
    recording, trace = tab("Replay").recordings[K], pen(0).signature
    assert recording.samples.texts(2) == [f"{t:.3f}" for t in trace.t]
    recording.replay.seek(30)
    assert recording.samples.selected == [30]


def test_typed_text_goes_to_its_own_case_and_a_bad_date_is_refused(page, by_pen, tab, qtbot):
    desk, first = page.desk, page.desk.case.id
    inspector = tab("Items").inspector
    qtbot.keyClicks(inspector.fields["condition"], "Fax")
    details = tab("Details")
    details.lines["received"].setText("yesterday")
    details.texts["notes"].setPlainText("First")
    details.save()
    assert "not a date" in details.problem.text.text()
    details.texts["notes"].setPlainText("Second")
    desk.open(start(desk.cases, identifier="Another"))
    assert details.texts["notes"].toPlainText() == desk.case.details.notes == ""
    stored = desk.cases.get(first)
    assert (stored.details.notes, stored.exhibit("Q1").condition) == ("Second", "Fax")


def test_a_read_only_library_can_still_be_examined(page, by_pen, settle):
    page.desk.cases.db.read_only = True
    page.examine.click()
    settle()
    assert page.tabs["Items"].listings[Q].table.texts(5)[0]
    assert not page.desk.cases.get(page.desk.case.id).results


def test_the_log_is_shown_and_checked(page, by_pen, tab, settle):
    log = tab("Log")
    assert log.table.texts(1) == ["import"] * 6 + ["create"]
    page.desk.cases.db.run("UPDATE audit SET action = 'case edit' WHERE id = 2")
    log.check.click()
    settle()
    assert "entry 2 was changed" in log.checked.text.text()


def test_a_case_started_from_a_signer_goes_with_them(page, enrol, workspace, answer, tab, settle):
    def linked(dialog):
        dialog.linked.setChecked(True)
        filled(identifier="A-1")(dialog)

    person = enrol(count=2)
    answer(linked)
    page.new_case()
    settle()
    assert (page.desk.case.details.signer, len(page.desk.case.known)) == (person.name, 2)
    assert tab("Side by side") is None
    maintenance.erase(workspace.library, [person.id])
    workspace.forget()
    assert not page.desk.is_open
    assert not page.report.isEnabled()
