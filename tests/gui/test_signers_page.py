import pytest
from PySide6.QtCore import Qt

from sigdesk.gui.enrollment import edits
from sigdesk.signature import Kind


@pytest.fixture
def page(window):
    return window.show_page("signers")


def names(page):
    return [person.name for person in page.signers.people()]


def test_a_reference_that_disagrees_is_pointed_out(page, workspace, enrol, made, settle):
    person = enrol(count=5)
    (odd,) = workspace.library.add_samples(person.id, [made(2, Kind.PEN, 0)])
    workspace.refresh()
    settle()
    assert page.view.thumbnails.flags == {odd: edits.ODD}
    assert page.view.findings.isVisible()
    assert len(page.view.thumbnails.previews) == 6


def test_removing_samples_and_signers_can_be_undone(page, window, workspace, enrol):
    person = enrol()
    page.view.thumbnails.setCurrentRow(1)
    page.view.remove_button.click()
    assert workspace.signer.samples == page.view.thumbnails.count() == 3
    edits.remove_signer(workspace, person)
    assert (names(page), workspace.signer) == ([], None)
    window.toast.undo.click()
    assert (names(page), workspace.signer.samples) == (["Signer A"], 3)
    page.undo()
    assert page.view.thumbnails.count() == 4


def test_rename_refuses_a_taken_name_and_can_be_undone(page, workspace, enrol, answer):
    def rename(dialog):
        dialog.name.setText("Signer A")
        dialog.ok.click()
        assert "Another signer has this name" in dialog.problem.text.text()
        dialog.name.setText("<i>Signer</i> & C")
        dialog.ok.click()

    enrol("Signer A", count=0)
    enrol("Signer B", count=0)
    answer(rename)
    page.view.more.choices.actions()[0].trigger()
    assert page.view.name.text() == "<i>Signer</i> & C"
    page.undo()
    assert names(page) == ["Signer A", "Signer B"]


def test_a_signer_is_found_by_keyboard(page, workspace, enrol, qtbot):
    wanted = enrol("Signér B", count=0)
    enrol("Customer C", count=0)
    qtbot.keyClicks(page.signers.field, "signer")
    qtbot.keyClick(page.signers.field, Qt.Key.Key_Return)
    assert (names(page), workspace.signer) == (["Signér B"], wanted)


def test_many_files_are_added_past_a_bad_one(page, workspace, enrol, made, settle, tmp_path):
    enrol(count=0)
    folder = tmp_path / "files"
    folder.mkdir()
    for index in range(3):
        (folder / f"{index}.inkml").write_bytes(made(1, Kind.PEN, index).data)
    (folder / "1-bad.png").write_text("no picture")
    page.view.add_files([folder])
    settle()
    assert workspace.signer.traces == 3
    assert "1-bad.png" in page.view.skipped.text.text()
    page.undo()
    assert workspace.signer.traces == 0


def test_erasing_asks_first_and_cannot_be_undone(page, workspace, enrol, answer, settle):
    enrol("Signer To Forget", count=1)
    erase = page.view.more.choices.actions()[-1]
    answer(lambda dialog: dialog.reject())
    erase.trigger()
    assert workspace.library.count() == 1
    answer(lambda dialog: dialog.ok.click())
    erase.trigger()
    settle()
    page.undo()
    assert names(page) == []
    assert b"To Forget" not in workspace.library.path.read_bytes()
