import stat

import pytest

from sigdesk.library import Library, LibraryError, PassphraseError, audit, maintenance

SECRET = "pässword 'one'"


@pytest.fixture
def filled(library, scribble):
    person = library.add_signer("Unmistakable", "ZX-4711")
    library.add_samples(person.id, [scribble(0), scribble(1, points=400)])
    return library


def everything_in(folder):
    return b"".join(file.read_bytes() for file in folder.iterdir())


def content(library):
    return [(p, [library.item(s).data for s in library.samples(p.id)]) for p in library.signers()]


def test_encrypting_keeps_everything_and_leaves_nothing_in_the_clear(filled, tmp_path):
    before = content(filled)
    assert b"Unmistakable" in everything_in(tmp_path)
    maintenance.encrypt(filled, SECRET)
    assert b"Unmistakable" not in everything_in(tmp_path)
    assert list(tmp_path.iterdir()) == [filled.path]
    assert stat.S_IMODE(filled.path.stat().st_mode) == 0o600
    assert content(filled) == before
    assert maintenance.check(filled) == []

    maintenance.encrypt(filled, "another passphrase")
    with pytest.raises(PassphraseError):
        Library(filled.path, SECRET)
    with Library(filled.path, "another passphrase") as again:
        assert content(again) == before


def test_an_erased_id_is_not_used_again_after_a_conversion(filled):
    maintenance.erase(filled, [1])
    maintenance.encrypt(filled, SECRET)
    assert filled.add_signer("Next").id == 2


def test_a_failed_conversion_leaves_the_library_as_it_was(filled, tmp_path):
    with pytest.raises(PassphraseError, match="at least 8"):
        maintenance.encrypt(filled, "short")
    filled.db.run("UPDATE original SET data = x'00'")
    before = filled.path.read_bytes()
    with pytest.raises(LibraryError, match="nothing was written"):
        maintenance.encrypt(filled, SECRET)
    assert everything_in(tmp_path) == before
    assert filled.add_signer("Still open")


def test_a_program_with_the_old_file_open_cannot_write_to_it(filled):
    with Library(filled.path) as other:
        maintenance.encrypt(filled, SECRET)
        with pytest.raises(LibraryError, match="open it again"):
            other.add_signer("Lost")


@pytest.mark.parametrize("passphrase", [None, SECRET])
def test_backup_and_restore(filled, tmp_path, passphrase):
    if passphrase:
        maintenance.encrypt(filled, passphrase)
    before, copy = content(filled), tmp_path / "backup.sigdesk"
    maintenance.backup(filled, copy)
    assert (b"Unmistakable" in copy.read_bytes()) == (passphrase is None)
    assert audit.entries(filled.db)[-1].action == "export"
    filled.add_signer("Later")
    replaced = filled.path.read_bytes()
    with Library(copy, passphrase) as source:
        kept = maintenance.restore(source, filled.path)
    with Library(filled.path, passphrase) as restored:
        assert content(restored) == before
        assert maintenance.check(restored) == []
    assert kept.read_bytes() == replaced
    assert {stat.S_IMODE(file.stat().st_mode) for file in tmp_path.iterdir()} == {0o600}


def test_a_backup_overwrites_nothing(filled):
    with pytest.raises(LibraryError, match="exists"):
        maintenance.backup(filled, filled.path)


def test_a_damaged_backup_is_not_restored(filled, tmp_path):
    target = tmp_path / "target"
    target.write_text("what was there")
    filled.db.run("UPDATE audit SET action = 'x'")
    with pytest.raises(LibraryError, match="audit entry 1"):
        maintenance.restore(filled, target)
    assert target.read_text() == "what was there"


def test_check_finds_a_damaged_page(filled):
    data = bytearray(filled.path.read_bytes())
    page = filled.db.value("SELECT rootpage FROM sqlite_schema WHERE name = 'sample_original'")
    data[page * 4096 - 60 : page * 4096 - 50] = b"0123456789"
    filled.path.write_bytes(data)
    with Library(filled.path) as damaged:
        assert "damaged" in maintenance.check(damaged)[0]


def test_an_erased_person_cannot_be_read_back(filled, scribble, tmp_path):
    with filled.db.transaction():
        for number in range(300):
            filled.add_signer(f"Un{number}")
    filled.rename(1, "Unrepeatable", "ZX-4711")
    item = scribble(1, points=400)
    traces = [b"nmistakable", b"nrepeatable", b"-4711", b"scribble-1", item.sha256.encode()]
    traces.append(item.data[-200:-150])
    assert all(trace in everything_in(tmp_path) for trace in traces)
    maintenance.erase(filled, [1])
    assert not any(trace in everything_in(tmp_path) for trace in traces)
    assert filled.count() == 300
    assert maintenance.check(filled) == []


def test_erasing_keeps_an_original_that_someone_else_has_too(filled, scribble):
    other = filled.add_signer("Other")
    filled.add_samples(other.id, [scribble(0)])
    maintenance.erase(filled, [1])
    assert filled.item(filled.samples(other.id)[0]).data == scribble(0).data


def test_purge_erases_only_what_was_removed(filled, scribble, tmp_path):
    gone = filled.add_signer("Gone for good")
    filled.remove_signer(gone.id)
    filled.remove_samples(1, [2])
    maintenance.purge(filled)
    assert b"Gone for good" not in everything_in(tmp_path)
    assert filled.db.rows("SELECT data FROM original") == [(scribble(0).data,)]
    with pytest.raises(LibraryError, match="erased"):
        filled.restore_samples(1, [2])
