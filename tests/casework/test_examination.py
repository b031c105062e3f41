import csv
from dataclasses import replace

import cv2
import numpy as np
import pytest

import sigdesk
from sigdesk.casework.case import Annotation, Exhibit, Role, Tool
from sigdesk.casework.examination import Bench, Piece
from sigdesk.casework.measurements import caveats, matrix, measure
from sigdesk.casework.plates import aligned, overlay, plate
from sigdesk.casework.results import write_results
from sigdesk.engine.references import as_ink
from sigdesk.engine.signer import Signer
from sigdesk.formats.traces import build_trace
from sigdesk.library import Item
from sigdesk.progress import Cancelled
from sigdesk.signature import InputError, Scan
from sigdesk.synthesis import alter
from tests.casework.helpers import copied, forged_pen, pen, scan, start, start_by_pen


def piece(item, role=Role.KNOWN, number=1, **changes):
    return Piece(replace(Exhibit.of(item, role, number), **changes), item.signature)


def by_name(*arguments):
    return {each.name: each for each in measure(*arguments)}


def test_a_case_gives_the_verdicts_of_the_api(cases):
    results = Bench(cases, case := start_by_pen(cases)).examine().case.results
    signer = sigdesk.enroll(pen(n).signature for n in range(4))
    assert results["Q1"].score == signer.verify(pen(6).signature).score
    assert results["Q1"].score > results["Q2"].score
    assert cases.get(case).results == results


@pytest.mark.parametrize("made", [pen, scan])
def test_copies_of_a_known_or_a_questioned_signature_are_never_accepted(cases, made):
    questioned = [made(5), copied(made(1)), copied(made(5), "twin"), made(6)]
    case = start(cases, [made(n) for n in range(3)], questioned)
    outcomes = Bench(cases, case).examine().outcomes
    assert [each.result.copy_of for each in outcomes] == [("Q3",), ("K2",), ("Q1",), ()]
    for each in outcomes[:3]:
        assert (each.verdict.decision, each.verdict.log10_lr) == ("refer", 0)
        assert each.verdict.findings[0].code == "duplicate"


def test_a_printout_of_a_known_trace_is_found_among_known_scans(cases):
    printout = Item.capture(as_ink(pen(0).signature), "printout")
    case = start(cases, [scan(0), scan(1), pen(0)], [printout])
    result = Bench(cases, case).examine().case.results["Q1"]
    assert (result.decision, result.copy_of) == ("refer", ("K3",))


def test_an_item_that_cannot_be_judged_does_not_stop_the_others(cases, monkeypatch):
    verify = Signer.verify

    def choosy(signer, questioned):
        if questioned.source == "Q1":
            raise InputError("Q1", "no expert can judge it")
        return verify(signer, questioned)

    monkeypatch.setattr(Signer, "verify", choosy)
    results = Bench(cases, start_by_pen(cases)).examine().case.results
    assert (results["Q1"].decision, results["Q1"].notes) == ("", "no expert can judge it")
    assert results["Q2"].decision


def test_a_bench_follows_a_change_of_the_known_signatures(cases):
    bench = Bench(cases, case := start_by_pen(cases))
    before = bench.examine().case.results
    cases.remove(case, ["K1"])
    after = bench.examine().case.results
    assert after["Q1"].score != before["Q1"].score
    assert after == Bench(cases, case).examine().case.results


def test_a_cancelled_examination_stores_nothing(cases):
    def cancel(done, total, label):
        if label == "Looking for copies":
            raise Cancelled

    with pytest.raises(Cancelled):
        Bench(cases, case := start_by_pen(cases)).examine(cancel)
    assert cases.get(case).results == {}


def test_the_table_is_inert_and_holds_no_outdated_result(cases, tmp_path):
    case = start(cases, [pen(0), pen(1)], [replace(pen(5), source="=cmd().inkml")])
    path = tmp_path / "results.csv"

    def written():
        write_results(cases, cases.get(case), path)
        return next(csv.DictReader(path.read_text("utf-8-sig").splitlines()))

    score = Bench(cases, case).examine().case.results["Q1"].score
    assert (written()["source"], float(written()["score"])) == ("'=cmd().inkml", score)
    cases.remove(case, ["K1"])
    assert (written()["score"], written()["notes"]) == ("", "not examined")
    with pytest.raises(InputError, match="the library itself"):
        write_results(cases, cases.get(case), cases.library.path)


def test_size_and_slant_of_strokes_drawn_to_measure():
    pixels = np.full((300, 700), 255, np.uint8)
    for left in range(50, 551, 100):
        cv2.line(pixels, (left, 250), (left + 73, 50), 0, 4, cv2.LINE_AA)
    found = by_name(piece(Item(b"", "lines.png", Scan(pixels, 254.0))), [])
    assert found["Width"].value == pytest.approx(57.3, abs=0.6)
    assert found["Height"].value == pytest.approx(20, abs=0.6)
    assert found["Slant to the right"].value == pytest.approx(20, abs=1.5)
    assert found["Separate marks"].value == 6
    assert "Duration" not in found


def test_speed_duration_and_pressure_of_a_circle_drawn_to_measure():
    t = np.linspace(0, 2, 401)
    x, y = 100 * np.cos(np.pi * t), 100 * np.sin(np.pi * t)
    trace = replace(build_trace(x, y, np.zeros(401, int), t=t), pressure=0.3 + t / 10)
    found = by_name(piece(Item(b"", "circle.csv", trace), set_scale=10.0), [])
    assert found["Mean speed"].text(found["Mean speed"].value) == "31 mm/s"
    assert found["Duration"].value == pytest.approx(2, abs=0.02)
    assert (found["Strokes"].value, round(found["Mean pressure"].value)) == (1, 40)


def test_a_slow_signature_falls_outside_the_known_range():
    known = [piece(pen(n), number=n + 1) for n in range(4)]
    slow = piece(Item.capture(alter.slow_down(pen(0).signature, 3), "slow"), Role.QUESTIONED)
    found = by_name(slow, known)
    positions = [found[name].position for name in ("Duration", "Mean speed", "Strokes")]
    assert positions == ["above", "below", "within"]


def test_lengths_of_unknown_resolution_are_never_set_against_millimetres():
    bare, scaled = piece(scan(0), Role.QUESTIONED, recorded_scale=None), piece(scan(1))
    width = by_name(bare, [scaled])["Width"]
    assert (width.unit, width.span, width.position) == ("px", "not comparable", "")
    assert "resolution of Q1 is unknown" in caveats(bare, [scaled])
    assert by_name(scaled, [bare])["Width"].known == ()
    assert "leave out Q1" in caveats(scaled, [bare])


def test_ruler_and_protractor_readings():
    ruler = Annotation(Tool.RULER, ((0, 0), (30, 40)))
    assert (ruler.reading(10, "px"), ruler.reading(None, "px")) == ("5.0 mm", "50 px")
    assert Annotation(Tool.ANGLE, ((9, 5), (5, 5), (1, 1))).reading(None, "px") == "135.0°"


def test_the_matrix_shows_a_copy_and_a_forgery_among_the_knowns():
    items = [pen(0), pen(1), copied(pen(0)), forged_pen(0)]
    first = matrix([piece(each, number=n) for n, each in enumerate(items, 1)], "default")[0]
    assert [cell.text for cell in first[::2]] == ["–", "copy"]
    assert first[1].log10_lr > first[3].log10_lr


def test_the_overlay_of_a_copy_is_dark_and_that_of_another_signature_coloured():
    def coloured_share(item):
        moving, fixed = plate(item.signature), plate(scan(0).signature)
        red, _, blue = overlay(moving, fixed, aligned(moving, fixed).matrix).astype(int).T
        return (np.abs(red - blue) > 150).sum() / (np.minimum(red, blue) < 100).sum()

    assert coloured_share(copied(scan(0))) < 0.1 < 0.3 < coloured_share(scan(1))
