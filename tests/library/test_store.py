import hashlib
import stat

import numpy as np
import pytest

from sigdesk import formats
from sigdesk.library import Item, Library, LibraryError, audit
from sigdesk.library.store import MAX_SAMPLES
from sigdesk.signature import InputError, Kind, Scan
from sigdesk.synthesis import practice_signer


def names(people):
    return [person.name for person in people]


def test_the_file_is_for_its_owner_only(library):
    assert stat.S_IMODE(library.path.stat().st_mode) == 0o600


def test_a_sample_keeps_its_original_bytes(library, tmp_path):
    file = tmp_path / "подпись.png"
    file.write_bytes(formats.encode(practice_signer(1).scan(0), ".png"))
    person = library.add_signer("A")
    library.add_samples(person.id, [Item.read(file)])
    with Library(library.path) as again:
        (sample,) = again.samples(person.id)
        assert (sample.source, sample.kind) == (file.name, Kind.SCAN)
        assert sample.sha256 == hashlib.sha256(file.read_bytes()).hexdigest()
        assert again.item(sample).data == file.read_bytes()
        assert np.array_equal(again.known(person.id)[0].pixels, formats.read(file).pixels)


def test_two_crops_of_a_sheet_share_one_untouched_original(library):
    whole = Item.capture(practice_signer(1).scan(0), "sheet")
    rows, columns = whole.signature.pixels.shape[:2]
    boxes = [0, 0, columns // 2, rows], [columns // 2, 0, columns, rows]
    person = library.add_signer("A")
    library.add_samples(person.id, [whole.with_recipe({"crop": box}) for box in boxes])
    assert library.db.rows("SELECT data FROM original") == [(whole.data,)]
    widths = [scan.pixels.shape[1] for scan in library.known(person.id)]
    assert widths == [columns // 2, columns - columns // 2]


def test_a_recipe_from_a_newer_release_is_refused():
    with pytest.raises(InputError, match="newer"):
        Item.capture(practice_signer(1).scan(0), "a").with_recipe({"hologram": 1})


def test_the_device_is_stored(library, scribble):
    person = library.add_signer("A")
    library.add_samples(person.id, [scribble(0)])
    assert library.samples(person.id)[0].device == "Pad 7"


def test_a_blank_page_stops_the_whole_batch(library, scribble):
    person = library.add_signer("A")
    with pytest.raises(InputError, match="blank"):
        blank = Item.capture(Scan(np.full((80, 200), 255, np.uint8)), "blank")
        library.add_samples(person.id, [scribble(0), blank])
    assert library.signer(person.id).samples == 0


def test_the_same_file_is_stored_once(library, scribble):
    person = library.add_signer("A")
    assert len(library.add_samples(person.id, [scribble(0), scribble(0), scribble(1)])) == 2
    assert library.add_samples(person.id, [scribble(1)]) == []


def test_too_many_samples_leave_neither_rows_nor_log_entries(library, scribble):
    person = library.add_signer("A")
    with pytest.raises(InputError, match="at most 50"):
        library.add_samples(person.id, [scribble(n) for n in range(MAX_SAMPLES + 1)])
    assert library.samples(person.id) == []
    assert [entry.action for entry in audit.entries(library.db)] == ["add signer"]


def test_removing_can_be_undone(library, scribble):
    person = library.add_signer("A")
    first, second = library.add_samples(person.id, [scribble(0), scribble(1)])
    library.remove_samples(person.id, [first])
    assert [sample.id for sample in library.samples(person.id)] == [second]
    library.remove_signer(person.id)
    assert (library.signers(), library.count()) == ([], 0)
    with pytest.raises(LibraryError, match="deleted"):
        library.add_samples(person.id, [scribble(2)])
    library.restore_signer(person.id)
    library.restore_samples(person.id, [first])
    assert library.find("A").traces == 2


def test_a_deleted_signer_cannot_return_to_a_name_that_was_taken(library):
    old = library.add_signer("A")
    library.remove_signer(old.id)
    new = library.add_signer("A")
    with pytest.raises(InputError, match="another signer"):
        library.restore_signer(old.id)
    assert library.signers() == [new]


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Zoë Ångström", "angstrom ZOE"),
        ("Yılmaz", "YILMAZ"),
        ("İpek Straße", "ipek strasse"),
        ("Łódź", "lodz"),
        ("ΣΟΦΊΑ", "σοφια"),
        ("山田 太郎", "山田"),
        ("100% O'Neil; --", "% o'n"),
    ],
)
def test_search_ignores_case_and_accents(library, name, typed):
    library.add_signer(name)
    library.add_signer("Someone else")
    assert names(library.signers(typed)) == [name]


def test_search_puts_an_exact_number_first_and_then_word_starts(library):
    for name, number in (("Ba", "112"), ("Cab", "120"), ("Dd Ab", "12")):
        library.add_signer(name, number)
    assert names(library.signers("12", limit=1)) == ["Dd Ab"]
    assert names(library.signers("ab")) == ["Dd Ab", "Cab"]
    assert names(library.signers(limit=2)) == ["Ba", "Cab"]


def test_namesakes_need_numbers(library):
    library.add_signer("A")
    with pytest.raises(InputError, match="add a number"):
        library.add_signer(" A ")
    numbered = library.add_signer("A", "7")
    with pytest.raises(InputError, match="customer number"):
        library.add_signer("B", "7")
    with pytest.raises(LibraryError, match="several"):
        library.find("A")
    assert library.find("7") == numbered


@pytest.mark.parametrize("name", ["", " \n", "x" * 201])
def test_a_name_is_neither_empty_nor_endless(library, name):
    with pytest.raises(InputError, match="1 to 200"):
        library.add_signer(name)


def test_a_changed_original_is_never_used(library, scribble):
    person = library.add_signer("A")
    library.add_samples(person.id, [scribble(0)])
    library.db.run("UPDATE original SET data = ?", (scribble(1).data,))
    with pytest.raises(LibraryError, match="damaged"):
        library.known(person.id)
