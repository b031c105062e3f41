from dataclasses import replace

import pytest

from sigdesk.casework import case as model
from sigdesk.casework import store
from sigdesk.casework.case import Annotation, Details, Result, Role, Tool
from sigdesk.casework.intake import add_files
from sigdesk.library import LibraryError, audit, maintenance
from sigdesk.signature import InputError
from tests.casework.helpers import pen, saved, scan, start

RULER = Annotation(Tool.RULER, ((0, 0), (30, 40)), "Baseline")


def with_results(cases, case):
    cases.keep_results(cases.get(case), {"Q1": Result("accept", 1.0, 1.5)})
    assert cases.get(case).results["Q1"].decision == "accept"


def test_an_item_keeps_its_source_hash_resolution_and_annotations(cases):
    case = start(cases, [scan(0)], [pen(0)], examiner="Examiner A", received="2027-01-04")
    cases.describe(case, "K1", signed="2019", condition="Fax", annotations=(RULER,))
    found = cases.find("2027-001")
    known, questioned = found.exhibits
    assert found.details == Details("2027-001", "Examiner A", received="2027-01-04")
    assert (known.label, known.source, known.sha256) == ("K1", "scan-0.png", scan(0).sha256)
    assert (known.capture, known.signed, known.annotations) == ("Scan, 300 dpi", "2019", (RULER,))
    assert questioned.label == "Q1"
    assert cases.original(case, questioned) == pen(0).data


def test_a_label_is_never_given_twice(cases):
    case = start(cases, [pen(0), pen(1)])
    cases.remove(case, ["K2"])
    assert cases.add(case, Role.KNOWN, [pen(2)]) == ["K3"]
    assert cases.db.value("SELECT count(*) FROM case_original") == 2


def test_the_same_file_is_skipped_but_not_under_another_name(cases):
    case = start(cases, questioned=[pen(0)])
    again = [pen(0), replace(pen(0), source="other.inkml")]
    assert cases.add(case, Role.QUESTIONED, again) == ["Q2"]


@pytest.mark.parametrize(
    "change",
    [
        lambda cases, case: cases.add(case, Role.KNOWN, [pen(1)]),
        lambda cases, case: cases.add(case, Role.QUESTIONED, [pen(1)]),
        lambda cases, case: cases.remove(case, ["K2"]),
        lambda cases, case: cases.edit(case, profile="classic"),
        lambda cases, case: cases.prepare(case, "Q1", scan(0).with_recipe({"threshold": 200})),
    ],
)
def test_results_are_withheld_once_what_they_rest_on_changes(cases, change):
    case = start(cases, [pen(0), pen(2)], [scan(0)])
    with_results(cases, case)
    change(cases, case)
    assert cases.get(case).results == {}


def test_results_are_withheld_under_other_models_but_outlast_notes(cases, monkeypatch):
    case = start(cases, [pen(0)], [pen(1)])
    with_results(cases, case)
    cases.edit(case, notes="Later")
    cases.describe(case, "Q1", set_scale=10.0)
    assert cases.get(case).results
    monkeypatch.setattr(model, "versions", lambda: {"sigdesk": "0.1.0", "models": "other"})
    assert cases.get(case).results == {}


def test_results_that_arrive_after_a_change_are_not_current(cases):
    case = start(cases, [pen(0)], [pen(1)])
    examined = cases.get(case)
    cases.add(case, Role.KNOWN, [pen(2)])
    cases.keep_results(examined, {"Q1": Result("accept", 1.0, 1.5)})
    assert cases.get(case).results == {}


def test_annotations_go_when_the_crop_moves(cases):
    case = start(cases, [scan(0)])
    before = cases.get(case).known[0]
    cases.annotate(case, before, [RULER])
    cases.prepare(case, "K1", scan(0).with_recipe({"threshold": 200}))
    assert cases.get(case).known[0].annotations == (RULER,)
    cases.prepare(case, "K1", scan(0).with_recipe({"crop": [5, 5, 2000, 2000]}))
    assert cases.get(case).known[0].annotations == ()
    with pytest.raises(InputError, match="cropped or cleaned again"):
        cases.annotate(case, before, [RULER])


def test_each_step_is_logged_and_tampering_shows(cases):
    case = start(cases, [pen(0)], [pen(1)])
    start(cases, [pen(2)], identifier="Another")
    cases.edit(case, opinion="Genuine")
    cases.edit(case, opinion="Genuine")
    with_results(cases, case)
    with_results(cases, case)
    cases.remove(case, ["Q1"])
    actions = [event.action for event in cases.log(case)]
    assert actions == ["create", "import", "import", "edit", "verdict", "remove"]
    assert maintenance.check(cases.library) == []
    cases.db.run("UPDATE audit_detail SET detail = replace(detail, 'Genuine', 'Forged')")
    assert "was changed" in audit.problems(cases.db)[0]


def test_a_damaged_original_is_refused_and_found_by_the_check(cases):
    case = start(cases, [pen(0)])
    cases.db.run("UPDATE case_original SET data = x'00'")
    with pytest.raises(LibraryError, match="damaged"):
        cases.original(case, cases.get(case).known[0])
    assert "SHA-256" in maintenance.check(cases.library)[0]


@pytest.mark.parametrize("by_signer", [False, True])
def test_erasing_leaves_no_trace_and_a_sound_log(cases, by_signer):
    library = cases.library
    person = library.add_signer("Signer A")
    library.add_samples(person.id, [pen(0)])
    case = cases.create(Details("Case Zebra", notes="Zebra"), person.id if by_signer else None)
    cases.add(case, Role.QUESTIONED, [replace(pen(1), source="Zebra.inkml")])
    assert len(cases.get(case).known) == by_signer
    if by_signer:
        maintenance.erase(library, [person.id])
    else:
        cases.erase(case)
    assert cases.identifiers() == {}
    assert b"Zebra" not in library.path.read_bytes()
    assert maintenance.check(library) == []


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"identifier": "Another"}, "another case"),
        ({"identifier": " "}, "needs an identifier"),
        ({"examiner": "A\x1b[2J"}, "one line"),
        ({"received": "4 January"}, "not a date"),
        ({"notes": "x" * 20_001}, "at most"),
    ],
)
def test_a_bad_edit_changes_nothing(cases, change, cause):
    case = start(cases)
    start(cases, identifier="Another")
    with pytest.raises(InputError, match=cause):
        cases.edit(case, **change)
    assert cases.get(case).details == Details("2027-001")


def test_past_a_limit_nothing_is_added(cases, monkeypatch):
    case = start(cases, [pen(0)])
    monkeypatch.setitem(store.MOST_ITEMS, Role.KNOWN, 2)
    with pytest.raises(InputError, match="at most 2 known"):
        cases.add(case, Role.KNOWN, [pen(1), pen(2)])
    monkeypatch.setattr(store, "MOST_BYTES", 100)
    with pytest.raises(InputError, match="files can take at most"):
        cases.add(case, Role.KNOWN, [pen(1)])
    assert len(cases.get(case).exhibits) == 1


def test_a_folder_is_added_past_its_bad_file(cases, tmp_path):
    folder = saved(tmp_path / "in", pen(0), pen(1))
    (folder / "broken.png").write_bytes(b"not a picture")
    intake = add_files(cases, start(cases), Role.QUESTIONED, [folder])
    assert intake.added == ["Q1", "Q2"]
    assert [error.source for error in intake.refused] == ["broken.png"]
