"""From a page to a signature: proposals, boxes, cleaning, and sheets of specimens."""

import threading
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPointF, Qt

from sigdesk.gui.capture.page_dialog import NONE_FOUND, PageDialog
from sigdesk.library import Item
from sigdesk.signature import Kind
from sigdesk.synthesis import paperwork

LEFT = Qt.MouseButton.LeftButton


def save(path, *pages):
    first, *rest = (Image.fromarray(page.pixels).reduce(2) for page in pages)
    first.save(path, save_all=True, append_images=rest, dpi=(150, 150))
    return path


def drag(qtbot, picture, start, end):
    """Between two places that are given as shares of the picture."""
    place = picture.place()
    start, end = (
        (place.topLeft() + QPointF(x * place.width(), y * place.height())).toPoint()
        for x, y in (start, end)
    )
    qtbot.mousePress(picture, LEFT, pos=start)
    qtbot.mouseRelease(picture, LEFT, pos=end)


@pytest.fixture
def pane(window):
    return window.show_page("verify").questioned


@pytest.fixture
def opened(window, settle):
    def find():
        settle()
        (dialog,) = (each for each in window.findChildren(PageDialog) if each.isVisible())
        return dialog

    return find


def test_a_contracts_signature_is_proposed_and_taken(pane, opened, made, settle, tmp_path):
    signed, (box,) = paperwork.contract([made(1, Kind.SCAN, 7).signature])
    path = save(tmp_path / "contract.tiff", paperwork.contract()[0], signed)
    pane.open_path(path)
    dialog = opened()
    assert dialog.number.text() == "Page 2 of 2"
    assert not dialog.cleaner.after.image.isNull()
    dialog.ok.click()
    settle()
    assert pane.item.data == path.read_bytes()
    assert pane.item.recipe["page"] == 1
    assert pane.item.recipe["crop"] == pytest.approx(np.divide(box, 2), abs=60)


def test_where_nothing_is_found_a_box_is_drawn_and_a_blank_one_refused(
    pane, opened, settle, qtbot, tmp_path
):
    page = paperwork.contract()[0]
    blank = replace(page, pixels=np.full((1200, 900), 255, np.uint8))
    pane.open_path(save(tmp_path / "blank.tiff", blank, blank))
    dialog = opened()
    assert (dialog.status.text(), dialog.ok.isEnabled()) == (NONE_FOUND, False)
    dialog.number.stepUp()
    settle()
    drag(qtbot, dialog.view, (0.2, 0.5), (0.8, 0.75))
    assert dialog.proposals.recipes == [
        {"page": 1, "crop": pytest.approx([90, 300, 360, 450], abs=3)}
    ]
    dialog.ok.click()
    settle()
    assert "blank" in dialog.problem.text.text()
    dialog.reject()
    assert pane.item is None


def test_eraser_and_threshold_go_into_the_recipe_and_leave_the_original(
    pane, opened, made, settle, qtbot
):
    scan = made(1, Kind.SCAN, 0).signature
    pixels = scan.pixels.copy()
    pixels[4:9, 4:60] = 0
    item = Item.capture(replace(scan, pixels=pixels), "blotted")
    pane.load(lambda: item)
    settle()
    pane.clean_button.click()
    cleaner = opened().cleaner
    cleaner.clean.click()
    settle()
    rows, columns = pixels.shape[:2]
    drag(qtbot, cleaner.after, (4 / columns, 6 / rows), (60 / columns, 6 / rows))
    for grey in (240, 230, 220):
        cleaner.threshold.setValue(grey)
    cleaner.undo()
    assert set(cleaner.recipe) == {"clean", "erase"}
    cleaner.threshold.setValue(200)
    settle()
    assert cleaner.before.image.pixelColor(30, 6).lightness() == 0
    assert cleaner.after.image.pixelColor(30, 6).lightness() == 255
    assert "Erased by hand" in cleaner.steps.text()
    opened().ok.click()
    settle()
    assert pane.item.data == item.data
    assert pane.item.signature.pixels[4:9, 4:60].min() == 255
    pane.undo()
    settle()
    assert pane.item is item


def test_a_sheet_of_specimens_enrols_in_one_go(
    window, workspace, enrol, opened, made, settle, tmp_path
):
    sheet, _ = paperwork.specimen_sheet([made(1, Kind.SCAN, i).signature for i in range(4)])
    person = enrol(count=0)
    window.show_page("signers").view.add_files([save(tmp_path / "sheet.tiff", sheet)])
    window.show_page("verify")
    dialog = opened()
    assert dialog.ok.text() == "Add 4 signatures"
    dialog.proposals.item(2).setCheckState(Qt.CheckState.Unchecked)
    dialog.ok.click()
    settle()
    samples = workspace.library.samples(person.id)
    assert len({tuple(sample.recipe["crop"]) for sample in samples}) == 3
    assert len({sample.sha256 for sample in samples}) == 1


def test_closing_the_window_during_a_search_is_clean(window, pane, qtbot, progressed, tmp_path):
    page = paperwork.contract()[0]
    pane.open_path(save(tmp_path / "long.tiff", *[page] * 6))
    progressed(window.workspace.reader.aside, 0)
    window.close()
    qtbot.wait(20)
    assert not [thread for thread in threading.enumerate() if "sigdesk" in thread.name]
