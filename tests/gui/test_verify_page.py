"""The Verify page, used as a person would use it."""

import threading

import pytest
from PIL import Image
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QImage
from PySide6.QtWidgets import QApplication

import sigdesk
from sigdesk.gui.enrollment.dialogs import CaptureDialog
from sigdesk.library import audit
from sigdesk.signature import Kind, Scan

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def page(window):
    return window.show_page("verify")


@pytest.fixture
def judged(page, enrol, made, settle):
    enrol()
    page.questioned.load(lambda: made(1, Kind.PEN, 8), page.verify)
    settle()
    return page


def new_signer(window, answer, qtbot):
    def name(dialog):
        qtbot.keyClicks(dialog.name, "Signer A")
        qtbot.keyClick(dialog.name, Qt.Key.Key_Return)

    qtbot.mouseClick(window.rail.buttons["signers"], LEFT)
    answer(name)
    window.pages["signers"].new_button.click()
    return window.pages["signers"].view


def shown_verdict(page, settle, qtbot):
    settle()
    qtbot.mouseClick(page.verify_button, LEFT)
    settle()
    assert page.summary.banner.isVisible()
    return page.summary.banner.decision.text()


def drop(widget, *paths):
    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    keys = Qt.KeyboardModifier.NoModifier
    widget.dropEvent(QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, mime, LEFT, keys))


def test_enrol_and_verify_with_a_tablet(window, workspace, stylus, made, answer, settle, qtbot):
    view = new_signer(window, answer, qtbot)
    qtbot.mouseClick(view.sign_button, LEFT)
    dialog = view.findChild(CaptureDialog)
    qtbot.waitExposed(dialog)
    for index in range(4):
        stylus.write(dialog.pane.pad, made(1, Kind.PEN, index).signature)
        qtbot.mouseClick(dialog.add_button, LEFT)
        qtbot.waitUntil(lambda: dialog.pane.pad.empty, timeout=60_000)
    assert dialog.tally.text() == "4 pen signatures so far. 5 or more work best."
    stylus.write(dialog.pane.pad, made(1, Kind.PEN, 4).signature)
    qtbot.mouseClick(dialog.done_button, LEFT)
    settle()
    assert workspace.signer.traces == 5
    assert {s.device for s in workspace.library.samples(workspace.signer.id)} == {"Test pen"}

    page = window.show_page("verify")
    qtbot.mouseClick(page.questioned.sign_button, LEFT)
    stylus.write(page.questioned.pad, made(1, Kind.PEN, 7).signature)
    assert shown_verdict(page, settle, qtbot) == "Accept"
    qtbot.mouseClick(page.questioned.clear_button, LEFT)
    assert not page.summary.isVisible()
    stylus.write(page.questioned.pad, made(2, Kind.PEN, 7).signature)
    assert shown_verdict(page, settle, qtbot) == "Reject"


def test_enrol_and_verify_with_image_files(window, made, answer, settle, qtbot, tmp_path):
    def saved(hand, index):
        path = tmp_path / f"signé-{hand}-{index}.png"
        path.write_bytes(made(hand, Kind.SCAN, index).data)
        return path

    view = new_signer(window, answer, qtbot)
    drop(view, *(saved(1, index) for index in range(5)))
    page = window.show_page("verify")
    drop(page.questioned, saved(1, 7))
    assert shown_verdict(page, settle, qtbot) == "Accept"
    assert "5 known signatures" in page.summary.figures.text()
    drop(page.questioned, saved(2, 7))
    assert shown_verdict(page, settle, qtbot) == "Reject"
    drop(page.questioned, saved(1, 0))
    assert shown_verdict(page, settle, qtbot) != "Accept"
    assert "copy" in page.summary.banner.headline.text()


def test_a_late_result_never_lands_on_another_signer(
    page, workspace, enrol, made, settle, monkeypatch
):
    other, first = enrol("Signer B", hand=2), enrol("Signer A")
    page.questioned.load(lambda: made(1, Kind.PEN, 8))
    settle()
    verify, computed = workspace.enrolments.verify, threading.Event()

    def watched(*arguments):
        try:
            return verify(*arguments)
        finally:
            computed.set()

    monkeypatch.setattr(workspace.enrolments, "verify", watched)
    page.verify()
    assert computed.wait(60)
    workspace.choose(other.id)
    settle()
    assert page.verdict is None
    assert not page.summary.isVisible()
    assert page.verify_button.isEnabled()
    logged = [e.signer for e in audit.entries(workspace.library.db) if e.action == "verdict"]
    assert logged == [first.id]


def test_a_verdict_goes_when_its_references_change(judged, workspace):
    person = workspace.signer
    workspace.library.rename(person.id, "Signer Z")
    workspace.refresh()
    assert judged.verdict
    workspace.library.remove_samples(person.id, [workspace.library.samples(person.id)[0].id])
    workspace.refresh()
    assert judged.verdict is None


def test_cancelling_leaves_the_page_ready(judged, workspace, settle):
    cancelled = threading.Event()
    workspace.worker.start("Waiting", lambda _: cancelled.wait(60), id)
    judged.verify()
    workspace.worker.cancel()
    cancelled.set()
    settle()
    assert judged.results.waiting.title.text() == "Ready to compare"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("empty.png", "empty"),
        ("cut.png", "damaged"),
        ("blank.png", "blank"),
        ("gone.svc", "No such"),
    ],
)
def test_a_bad_file_gets_a_message_and_loses_nothing(page, made, settle, tmp_path, name, cause):
    good = made(1, Kind.SCAN, 0)
    (tmp_path / "empty.png").touch()
    (tmp_path / "cut.png").write_bytes(good.data[:300])
    Image.new("L", (300, 200), 255).save(tmp_path / "blank.png")
    page.questioned.load(lambda: good)
    settle()
    page.questioned.open_path(tmp_path / name)
    settle()
    message = page.questioned.problem.text.text()
    assert page.questioned.problem.isVisible()
    assert name in message
    assert cause in message.partition(": ")[2]
    assert page.questioned.item is good


def test_a_dot_is_not_judged(page, enrol, stylus):
    enrol()
    page.questioned.start_signing()
    stylus.send(page.questioned.pad, 50, 50, 0.5, 0)
    stylus.send(page.questioned.pad, 50, 50, 0, 10)
    page.verify_button.click()
    assert "dot" in page.results.waiting.hint.text()


def test_paste_crop_and_undo(page, made, settle, qtbot):
    pane = page.questioned
    page.paste()
    assert "clipboard" in pane.problem.text.text()
    QApplication.clipboard().setImage(QImage.fromData(made(1, Kind.SCAN, 0).data))
    page.paste()
    settle()
    whole, place = pane.item, pane.picture.place().toRect()
    qtbot.mousePress(pane.picture, LEFT, pos=place.topLeft() - QPoint(3, 3))
    qtbot.mouseRelease(pane.picture, LEFT, pos=QPoint(place.center().x(), place.bottom() + 3))
    settle()
    rows, columns = whole.signature.pixels.shape[:2]
    assert pane.item.recipe["crop"] == pytest.approx([0, 0, columns / 2, rows], abs=columns / 100)
    assert pane.item.data == whole.data
    page.undo()
    settle()
    assert pane.item is whole


def test_the_explanations_can_have_the_window_until_there_is_something_new(judged, window, qtbot):
    judged.results.enlarge_button.click()
    qtbot.waitUntil(lambda: judged.views.height() > 0.7 * window.height())
    assert judged.views.width() > 0.85 * window.width()
    assert judged.results.chip.isVisible()
    assert judged.results.chip.decision.text() == judged.verdict.decision.title()
    judged.questioned.clear()
    assert judged.questioned.isVisible()
    assert not judged.results.chip.isVisible()


def test_a_report_is_saved_and_logged(judged, workspace, save_as, settle, tmp_path):
    save_as(tmp_path / "opinion")
    judged.report_button.click()
    settle()
    assert (tmp_path / "opinion.pdf").read_bytes().startswith(b"%PDF")
    last = audit.entries(workspace.library.db)[-1]
    assert (last.action, last.signer) == ("export", workspace.signer.id)
    assert last.detail["report"] == "opinion.pdf"


@pytest.mark.parametrize("suffix", [".csv", ".inkml", ".png"])
def test_a_trace_is_exported(page, workspace, made, save_as, settle, tmp_path, suffix):
    item, target = made(1, Kind.PEN, 0), tmp_path / f"out{suffix}"
    page.questioned.load(lambda: item)
    settle()
    save_as(target)
    page.export_button.click()
    settle()
    back = sigdesk.read(target)
    if suffix == ".png":
        assert isinstance(back, Scan)
    else:
        assert back.x == pytest.approx(item.signature.x)
    assert audit.entries(workspace.library.db)[-1].detail == {"sha256": item.sha256}
