import json
import zipfile
from pathlib import Path

import pytest

from sigdesk.casework import archive
from sigdesk.casework.archive import export_case, import_case, read_archive, recheck
from sigdesk.casework.case import Annotation, Role, Tool
from sigdesk.casework.examination import Bench
from sigdesk.casework.results import event_words
from sigdesk.library import maintenance
from sigdesk.library.items import digest
from sigdesk.progress import Cancelled
from sigdesk.signature import InputError
from tests.casework.helpers import scan, start_by_pen

# Written by sigdesk 0.1.0. It must open in every later version, so it is never written again.
VERSION_1 = Path(__file__).with_name("version-1.sigcase")


def rewritten(target, change, **how):
    """The kept archive, after `change(manifest, files)`."""
    with zipfile.ZipFile(VERSION_1) as source:
        files = {name: source.read(name) for name in source.namelist()}
    manifest = json.loads(files.pop("case.json"))
    change(manifest, files)
    with zipfile.ZipFile(target, "w", **how) as out:
        for name, data in ({"case.json": json.dumps(manifest)} | files).items():
            out.writestr(name, data)
    return target


def test_a_case_opens_whole_elsewhere_and_gives_the_same_scores(cases, elsewhere, tmp_path):
    case = start_by_pen(cases, signer="محمد <b>", notes="One\nTwo", opinion="Genuine")
    cases.add(case, Role.QUESTIONED, [scan(0).with_recipe({"crop": [4, 4, 900, 900]})])
    note = Annotation(Tool.NOTE, ((1.5, 2.5),), "Blunt end")
    cases.describe(case, "Q3", annotations=(note,), set_scale=8.0, condition="Fax")
    cases.remove(case, ["K2"])
    here = Bench(cases, case).examine().case
    sha256 = export_case(cases, case, path := tmp_path / "out.sigcase")

    content = read_archive(path)
    there = elsewhere.get(import_case(elsewhere, content))
    assert sha256 == content.sha256 == digest(path.read_bytes())
    assert (there.details, there.exhibits, there.results) == (here.details, here.exhibits, {})
    assert recheck(content, Bench(elsewhere, there.id))[0]
    assert elsewhere.get(there.id).results == here.results
    *before, export = cases.log(case)
    assert (export.action, export.detail["sha256"]) == ("export", sha256)
    assert [e.hash for e in elsewhere.log(there.id) if e.foreign] == [e.hash for e in before]
    assert maintenance.check(elsewhere.library) == []


def test_the_archive_of_version_1_opens_whole(cases):
    case = cases.get(import_case(cases, read_archive(VERSION_1)))
    assert (case.details.identifier, case.details.signer) == ("Practice 1", "Practice signer 1")
    assert [each.label for each in case.exhibits] == ["K1", "K2", "K3", "Q1", "Q2", "Q3"]
    paper = case.exhibit("Q3")
    assert (paper.kind, paper.recipe["threshold"], paper.condition) == ("scan", 200, "Photocopy")
    assert paper.annotations[0].reading(paper.per_mm, paper.unit) == "10.0 mm"
    assert sum(event.foreign for event in cases.log(case.id)) == 11
    results = Bench(cases, case.id).examine().case.results
    assert results["Q1"].score > results["Q2"].score


def test_a_second_import_gets_its_own_identifier(cases):
    for _ in range(2):
        import_case(cases, read_archive(VERSION_1))
    assert list(cases.identifiers()) == ["Practice 1 (2)", "Practice 1"]


def test_scores_and_log_in_an_archive_are_not_believed(cases, tmp_path):
    def boast(manifest, files):
        manifest["scores"] = {"Q2": 99.0}
        manifest["log"][0].update(foreign=False, detail={"item": [[{}]], "score": "{0}"})

    content = read_archive(rewritten(tmp_path / "a.sigcase", boast))
    case = import_case(cases, content)
    same, words = recheck(content, Bench(cases, case))
    assert not same
    assert "scores of Q2 differ" in words
    assert cases.get(case).results["Q2"].score < 9
    assert cases.log(case)[0].foreign
    assert "{0}" in event_words(cases.log(case)[0])


def swap_for_junk(manifest, files):
    del files[f"originals/{manifest['items'][0]['sha256']}"]
    manifest["items"][0]["sha256"] = digest(b"junk")
    files[f"originals/{digest(b'junk')}"] = b"junk"


def first_item(**changes):
    return lambda manifest, files: manifest["items"][0].update(changes)


HOSTILE = {
    "climbing name": (lambda m, f: f.update({"../../escaped": b"x"}), "not those that it lists"),
    "absolute name": (lambda m, f: f.update({"/escaped": b"x"}), "not those that it lists"),
    "path as hash": (first_item(sha256="../case.json"), "damaged"),
    "missing file": (lambda m, f: f.popitem(), "not those that it lists"),
    "wrong hash": (lambda m, f: f.update({next(iter(f)): b"other"}), "does not match its SHA"),
    "no signature": (swap_for_junk, "pen-0"),
    "many files": (lambda m, f: f.update({f"{n}": b"" for n in range(3000)}), "more files"),
    "many items": (lambda m, f: m.update(items=m["items"] * 100), "more items"),
    "one label twice": (first_item(number=2), "labels"),
    "huge number": (first_item(number=10**30), "out of range"),
    "zero scale": (first_item(set_scale=0), "out of range"),
    "escape codes": (first_item(source="\x1b[2J"), "one line"),
    "newer recipe": (first_item(recipe={"warp": 1}), "newer sigdesk"),
    "not a number": (
        first_item(annotations=[{"tool": "note", "points": [[0, float("nan")]], "text": ""}]),
        "finite",
    ),
    "score of a known": (lambda m, f: m["scores"].update(K1=1), "labels"),
    "unknown profile": (lambda m, f: m["details"].update(profile="os:system"), "no such profile"),
    "wrong type": (lambda m, f: m.update(details=[]), "damaged"),
    "deep nesting": (lambda m, f: f.update({"case.json": "[" * 10**5}), "damaged"),
    "newer version": (lambda m, f: m.update(version=2, items=None), "newer sigdesk"),
    "other format": (lambda m, f: m.update(format="other"), "not a case archive"),
}


@pytest.mark.parametrize(("change", "cause"), HOSTILE.values(), ids=HOSTILE)
def test_a_hostile_archive_is_refused(tmp_path, change, cause):
    path = rewritten(tmp_path / "a.sigcase", change)
    with pytest.raises(InputError) as refusal:
        read_archive(path)
    assert refusal.value.source == str(path)
    assert cause in refusal.value.cause
    assert list(tmp_path.iterdir()) == [path]


def test_a_bomb_is_refused_unopened(tmp_path, monkeypatch):
    def bomb(manifest, files):
        files["case.json"] = bytes(5_000_000)

    path = rewritten(tmp_path / "a.sigcase", bomb, compression=zipfile.ZIP_DEFLATED)
    monkeypatch.delattr(zipfile.ZipFile, "open")
    with pytest.raises(InputError, match="compressed"):
        read_archive(path)


def test_an_oversize_archive_is_refused(monkeypatch):
    monkeypatch.setattr(archive, "MOST_MANIFEST_BYTES", 100)
    with pytest.raises(InputError, match=r"case\.json is larger"):
        read_archive(VERSION_1)
    monkeypatch.setattr(archive, "MOST_BYTES", 100)
    with pytest.raises(InputError, match="too large"):
        read_archive(VERSION_1)


def test_damage_anywhere_is_refused_or_harmless(tmp_path):
    data, path, whole = VERSION_1.read_bytes(), tmp_path / "a.sigcase", read_archive(VERSION_1)
    for length in (0, 10, len(data) // 2, len(data) - 1):
        path.write_bytes(data[:length])
        with pytest.raises(InputError, match="damaged"):
            read_archive(path)
    refused = 0
    for at in (*range(0, len(data), len(data) // 40), *range(len(data) - 200, len(data), 3)):
        path.write_bytes(data[:at] + bytes([data[at] ^ 0x81]) + data[at + 1 :])
        try:
            content = read_archive(path)
        except InputError:
            refused += 1
        else:  # a byte of the ZIP's own that means nothing here, such as a file's date
            assert (content.exhibits, content.log) == (whole.exhibits, whole.log)
    assert refused > 70


def test_a_cancelled_export_keeps_the_file_that_was_there(cases, tmp_path):
    def cancel(done, total, label):
        if done:
            raise Cancelled

    (folder := tmp_path / "out").mkdir()
    (path := folder / "a.sigcase").write_text("earlier")
    with pytest.raises(Cancelled):
        export_case(cases, start_by_pen(cases), path, cancel)
    assert (list(folder.iterdir()), path.read_text()) == ([path], "earlier")
