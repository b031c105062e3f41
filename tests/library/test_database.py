import random
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from sigdesk.library import Library, LibraryError, PassphraseError, audit, database, maintenance
from sigdesk.library.schema import CORE, Schema

SECRET = "it's a secret"
NOTES = ("CREATE TABLE note (signer INTEGER REFERENCES signer (id) ON DELETE CASCADE)",)

# Each turn is one transaction, and its number is printed only once that has been committed.
WRITER = """
import os, sys
from pathlib import Path
from sigdesk.library import Library
library = Library(Path(sys.argv[1]), sys.argv[2])
library.db.run("PRAGMA cache_size = 2")  # so that pages reach the file before the commit
for turn in range(int(sys.argv[3])):
    name = f"{os.getpid()}-{turn}"
    with library.db.transaction():
        library.add_signer(name + " a")
        library.add_signer(name + " b")
    print(name, flush=True)
"""


def writer(path, passphrase, turns):
    command = [sys.executable, "-c", WRITER, path, passphrase, str(turns)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def refused_and_untouched(path, message, passphrase=None):
    before = path.read_bytes()
    with pytest.raises(LibraryError, match=message) as caught:
        Library(path, passphrase)
    assert str(path) in str(caught.value)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize(("passphrase", "kills"), [("", 8), (SECRET, 3)])
def test_a_kill_loses_nothing_confirmed_and_leaves_nothing_half_done(path, passphrase, kills):
    chance, confirmed, journal = random.Random(0), [], Path(f"{path}-journal")
    for _ in range(kills):
        with writer(path, passphrase, 10**6) as process:
            confirmed.append(process.stdout.readline().strip())
            time.sleep(chance.uniform(0, 0.03))
            while not journal.exists() and process.poll() is None:
                pass
            process.kill()
            confirmed += process.stdout.read().split()
    with Library(path, passphrase) as library:
        stored = {person.name for person in library.signers()}
        assert maintenance.check(library) == []
        assert audit.head(library.db)[0] == len(stored)
    turns = {name.split()[0] for name in stored}
    assert turns >= set(confirmed)
    assert stored == {f"{turn} {half}" for turn in turns for half in "ab"}


def test_two_programs_write_at_once(path):
    with writer(path, "", 25) as one, writer(path, "", 25) as two, Library(path) as library:
        for number in range(25):
            library.add_signer(f"Here {number}")
        assert (one.wait(), two.wait()) == (0, 0)
        assert library.count() == 125
        assert maintenance.check(library) == []


def test_a_full_disk_loses_nothing(library, scribble):
    person = library.add_signer("A")
    kept = library.add_samples(person.id, [scribble(0)])
    library.db.run(f"PRAGMA max_page_count = {library.db.value('PRAGMA page_count') + 2}")
    with pytest.raises(LibraryError, match="disk is full"):
        library.add_samples(person.id, [scribble(1), scribble(2, points=3000)])
    assert [sample.id for sample in library.samples(person.id)] == kept
    assert maintenance.check(library) == []
    library.db.run("PRAGMA max_page_count = 100000")
    assert library.add_samples(person.id, [scribble(1)])


@pytest.mark.parametrize("passphrase", ["", SECRET])
def test_a_write_that_the_system_cuts_short_loses_nothing(path, passphrase):
    pytest.importorskip("resource")
    Library(path, passphrase).close()
    size = path.stat().st_size + 1000
    limit = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({size}, {size}))\n"
    command = [sys.executable, "-B", "-c", limit + WRITER, path, passphrase, "1000"]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert "disk is full" in result.stderr.splitlines()[-1]
    with Library(path, passphrase) as library:
        assert library.count() == 2 * len(result.stdout.split()) > 0
        assert maintenance.check(library) == []


def test_a_failed_inner_block_is_undone_alone(library):
    with library.db.transaction():
        library.add_signer("Kept")
        with pytest.raises(KeyError), library.db.transaction():
            library.add_signer("Lost")
            raise KeyError
    assert [person.name for person in library.signers()] == ["Kept"]


def test_an_older_library_is_migrated_with_its_data(library, monkeypatch):
    library.add_signer("A")
    step = ("ALTER TABLE signer ADD COLUMN title TEXT DEFAULT 'none'",)
    monkeypatch.setattr(database, "CORE", Schema(CORE.name, (*CORE.steps, step)))
    with Library(library.path) as migrated:
        assert migrated.db.value("PRAGMA user_version") == len(CORE.steps) + 1
        assert migrated.db.rows("SELECT name, title FROM signer") == [("A", "none")]


def test_a_module_adds_and_migrates_its_own_tables(library):
    one = Schema("notes", (NOTES,))
    two = Schema("notes", (NOTES, ("ALTER TABLE note ADD COLUMN text TEXT",)))
    library.db.require(one)
    library.db.run("INSERT INTO note VALUES (?)", (library.add_signer("A").id,))
    for _ in range(2):
        library.db.require(two)
    assert library.db.rows("SELECT signer, text FROM note") == [(1, None)]
    with pytest.raises(LibraryError, match="newer"):
        library.db.require(one)
    maintenance.erase(library, [1])
    assert library.db.rows("SELECT * FROM note") == []


def test_a_failed_migration_changes_nothing(library):
    before = library.path.read_bytes()
    with pytest.raises(Exception, match="syntax"):
        library.db.require(Schema("notes", (NOTES, ("NONSENSE",))))
    assert library.path.read_bytes() == before


def test_a_library_from_a_newer_release(library):
    library.db.run("PRAGMA user_version = 999")
    refused_and_untouched(library.path, "newer sigdesk")


@pytest.mark.parametrize("keep", [50, 5000, -4096])
def test_a_truncated_library(library, keep):
    library.path.write_bytes(library.path.read_bytes()[:keep])
    refused_and_untouched(library.path, "damaged")


def test_other_files_are_not_taken_over(path):
    with closing(sqlite3.connect(path)) as other:
        other.execute("CREATE TABLE recipes (title)")
    refused_and_untouched(path, "not a sigdesk library")
    for text in ("Dear reader", "x"):
        path.write_text(text)
        refused_and_untouched(path, "not a sigdesk library")


def test_a_read_only_library_can_be_read_and_says_why_it_cannot_be_changed(library):
    library.add_signer("A")
    library.path.chmod(0o400)
    before = library.path.read_bytes()
    with Library(library.path) as locked:
        assert locked.find("A")
        with pytest.raises(LibraryError, match="read-only"):
            locked.add_signer("B")
        with pytest.raises(LibraryError, match="read-only"):
            maintenance.encrypt(locked, SECRET)
    assert library.path.read_bytes() == before


def test_an_encrypted_library_needs_its_passphrase(path, capfd):
    Library(path, SECRET).close()
    refused_and_untouched(path, "passphrase is wrong", "another one")
    with pytest.raises(PassphraseError, match="needs its passphrase"):
        Library(path)
    assert capfd.readouterr().err == ""


def test_a_stray_passphrase_does_not_lock_a_plain_library(library):
    with Library(library.path, SECRET) as opened:
        assert opened.db.passphrase is None
