import numpy as np
import pytest

from sigdesk import formats
from sigdesk.evaluation.corpus import open_corpus
from sigdesk.formats.paper import MARK, darkness
from sigdesk.synthesis import alter, paperwork, practice_signer, write_corpus
from sigdesk.synthesis.motor import Plan, perform

SIGNER = practice_signer(1)


def test_an_arc_ends_at_its_target_and_is_fastest_early():
    plan = Plan(np.array([0, 10 + 5j]), np.ones(1), np.array([0.2]), np.zeros(1, bool), 0.3)
    path = perform(plan, np.linspace(-0.2, 1, 600))
    assert path[[0, -1]] == pytest.approx(plan.targets, abs=1e-3)
    fastest = np.abs(np.diff(path)).argmax()
    assert abs(path[fastest]) < 0.5 * abs(path[-1]) / np.cos(0.25)


def test_a_sample_follows_from_its_numbers_and_no_two_are_alike():
    assert np.array_equal(SIGNER.trace(0).x, practice_signer(1).trace(0).x)
    assert np.array_equal(SIGNER.scan(0).pixels, practice_signer(1).scan(0).pixels)
    for other in (SIGNER.trace(1), practice_signer(2).trace(0)):
        assert not np.array_equal(SIGNER.trace(0).x[:50], other.x[:50])


@pytest.mark.parametrize("number", range(1, 6))
def test_a_forger_is_slower_but_gets_the_size(number):
    own, forged = practice_signer(number).trace(0), practice_signer(number).forged_trace(0)
    assert forged.t[-1] > 1.2 * own.t[-1]
    assert np.ptp(forged.x) == pytest.approx(np.ptp(own.x), rel=0.4)
    assert 20 < np.ptp(own.x) / own.units_per_mm < 90


@pytest.mark.parametrize("kind", ["scan", "pen"])
def test_a_written_corpus_opens(tmp_path, kind):
    writers = open_corpus(write_corpus(tmp_path, kind, 2, 2, 1))
    assert [(len(each.genuine), len(each.forgeries)) for each in writers] == [(2, 1)] * 2
    assert formats.read(writers[1].forgeries[0]).kind == kind


def inked(scan):
    return np.count_nonzero(darkness(scan.pixels) > 2 * MARK)


def test_turning_loses_no_ink_and_scaling_changes_the_size():
    scan, trace = SIGNER.scan(0), SIGNER.trace(0)
    assert inked(alter.rotate(scan, 40)) == pytest.approx(inked(scan), rel=0.1)
    assert np.ptp(alter.rotate(trace, 90).y) == pytest.approx(np.ptp(trace.x))
    assert inked(alter.scale(scan, 2)) == pytest.approx(4 * inked(scan), rel=0.1)
    assert np.ptp(alter.scale(trace, 2).x) == 2 * np.ptp(trace.x)


def test_a_broad_pen_leaves_more_ink():
    assert inked(alter.change_pen(SIGNER.scan(0), 2)) > 1.4 * inked(SIGNER.scan(0))


def test_tremor_grows_with_its_strength():
    trace = SIGNER.trace(0)
    none, some, much = (np.std(alter.add_tremor(trace, each).x - trace.x) for each in (0, 0.3, 1))
    assert 0 == none < some < much


def test_another_device_and_another_pace():
    trace = SIGNER.trace(0)
    plain = alter.change_device(trace, rate=50, pressure=False, hover=False, tilt=False)
    assert plain.pressure is None and plain.azimuth is None and plain.down.all()
    assert np.median(np.diff(plain.t)) == pytest.approx(0.02, rel=0.1)
    assert len(plain.strokes()) == len(trace.strokes())
    assert alter.slow_down(trace, 2).t[-1] == 2 * trace.t[-1]


def test_a_contracts_box_bounds_the_signature():
    page, (box,) = paperwork.contract([SIGNER.scan(0)])
    rows, columns = np.nonzero(page.pixels != paperwork.contract()[0].pixels)
    assert (columns.min(), rows.min(), columns.max(), rows.max()) == pytest.approx(box, abs=3)
