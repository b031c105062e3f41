import pytest

from sigdesk.library import audit, maintenance


@pytest.fixture
def db(library, scribble):
    first, second = library.add_signer("First"), library.add_signer("Second")
    samples = library.add_samples(first.id, [scribble(0)])
    library.remove_samples(first.id, samples)
    library.rename(second.id, "Renamed")
    return library.db


def test_every_change_is_logged(db, scribble):
    log = audit.entries(db)
    actions = ["add signer", "add signer", "import", "remove samples", "rename signer"]
    assert [entry.action for entry in log] == actions
    assert log[2].detail["sha256"] == scribble(0).sha256
    assert [entry.id for entry in audit.entries(db, signer=2)] == [2, 5]
    assert audit.entries(db, since="9999") == []
    assert audit.problems(db) == []


@pytest.mark.parametrize(
    ("tampering", "complaint"),
    [
        ("UPDATE audit SET action = 'export' WHERE id = 3", "entry 3 was changed"),
        ("UPDATE audit SET time = '2001-01-01' WHERE id = 5", "entry 5 was changed"),
        ("UPDATE audit_detail SET detail = '{}' WHERE entry = 3", "detail of audit entry 3 was"),
        ("DELETE FROM audit_detail WHERE entry = 3", "entry 3 is missing"),
        ("DELETE FROM audit WHERE id = 2", "before it is missing"),
        ("DELETE FROM audit WHERE id = 5", "4 of 5 entries"),
        ("DELETE FROM audit", "0 of 5 entries"),
    ],
)
def test_tampering_is_noticed(db, tampering, complaint):
    db.run("PRAGMA foreign_keys = OFF")
    db.run(tampering)
    assert complaint in audit.problems(db)[0]


def test_a_cut_tail_stays_visible_after_further_entries(db):
    db.run("DELETE FROM audit_detail WHERE entry = 5")
    db.run("DELETE FROM audit WHERE id = 5")
    audit.record(db, "export")
    assert audit.problems(db)


def test_a_noted_head_exposes_a_cut_that_also_rewrote_the_head(db):
    _, noted = audit.head(db)
    assert audit.problems(db, noted) == []
    db.run("DELETE FROM audit_detail WHERE entry = 5")
    db.run("DELETE FROM audit WHERE id = 5")
    db.run("UPDATE audit_head SET (entries, hash) = (SELECT id, hash FROM audit WHERE id = 4)")
    assert audit.problems(db) == []
    assert "no longer holds" in audit.problems(db, noted)[0]


def test_erasing_a_person_leaves_the_chain_checkable(db, library):
    _, noted = audit.head(db)
    maintenance.erase(library, [1])
    assert audit.problems(db, noted) == []
    assert [entry.detail for entry in audit.entries(db, signer=1)] == [None, None, None, {}]
    assert audit.entries(db, signer=2)[0].detail["name"] == "Second"
