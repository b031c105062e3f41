"""What every pen expert must do."""

from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

import sigdesk
from sigdesk.expert import Abstain
from sigdesk.formats.traces import build_trace
from sigdesk.models import SHIPPED
from sigdesk.pen.experts import CLASSIC, DEFAULT, EXPERTS
from sigdesk.synthesis import practice_signer
from sigdesk.synthesis.alter import change_device, scale


@pytest.fixture(params=dict.fromkeys([*CLASSIC, *DEFAULT]))
def enrol(request):
    def scorer(known):
        template = EXPERTS[request.param].enroll(known, SHIPPED)
        return lambda questioned: template.compare(questioned).score

    return scorer


@pytest.fixture(scope="module")
def fifty():
    signer = practice_signer(1)
    return [signer.trace(index) for index in range(10, 60)]


@pytest.mark.parametrize("count", [1, 2, 3, 5, 50])
def test_the_signer_scores_above_forgers_and_strangers(enrol, hand, fifty, count):
    genuine, forged = hand(1)
    score = enrol(fifty[:count])
    own = [score(trace) for trace in genuine[:3]]
    assert np.median(own) > np.median([score(trace) for trace in forged])
    assert min(own) > score(hand(2)[0][0])


@pytest.mark.parametrize("name", EXPERTS)
def test_every_variant_prefers_the_signer_to_a_stranger(hand, name):
    genuine, _ = hand(1)
    template = EXPERTS[name].enroll(genuine[:3], SHIPPED)
    assert template.compare(genuine[3]).score > template.compare(hand(2)[0][0]).score


def test_identical_references_still_give_ordered_scores(enrol, hand):
    genuine, _ = hand(1)
    score = enrol([genuine[0]] * 5)
    assert np.inf > score(genuine[0]) > score(genuine[1]) > score(hand(2)[0][0]) > -np.inf


def test_constant_pressure_is_the_same_as_none(enrol, hand):
    genuine, _ = hand(1)
    score, trace = enrol(genuine[:3]), genuine[3]
    constant = replace(trace, pressure=np.full(len(trace.x), 0.5))
    assert score(constant) == approx(score(replace(trace, pressure=None)))


def test_pressure_on_one_side_only_does_not_count(enrol, hand):
    full = hand(1)[0][:4]
    bare = [replace(trace, pressure=None, azimuth=None, altitude=None) for trace in full]
    expected = enrol(bare[:3])(bare[3])
    assert enrol(full[:3])(bare[3]) == approx(expected, abs=1e-4)
    assert enrol(bare[:3])(full[3]) == approx(expected, abs=1e-4)


@pytest.mark.parametrize("rate", [60, 240])
def test_another_tablet_moves_the_score_little(enrol, hand, rate):
    genuine, _ = hand(1)
    score = enrol(genuine[:5])
    moved = replace(scale(change_device(genuine[5], rate=rate, hover=False), 3), units_per_mm=None)
    gap = score(genuine[5]) - score(hand(2)[0][0])
    assert score(moved) == approx(score(genuine[5]), abs=0.15 * gap)


@pytest.fixture
def line():
    run = np.arange(12) / 100
    return build_trace(run, 0 * run, np.zeros(12, int), t=run)


def test_odd_traces_can_be_enrolled_and_never_score_well(enrol, hand, circle, ell, line):
    genuine, _ = hand(1)
    score = enrol(genuine[:2])
    for odd in (line, ell, circle(seconds=0.15), circle(seconds=60, rate=60)):
        assert np.isfinite(enrol([odd])(genuine[2]))
        with suppress(Abstain):
            assert -np.inf < score(odd) < score(genuine[2])


@pytest.mark.parametrize("profile", ["default", "classic"])
def test_a_straight_line_is_not_accepted(hand, line, profile):
    assert sigdesk.enroll(hand(1)[0][:2], profile).verify(line).log10_lr < 0
