from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

import sigdesk
from sigdesk.models import SHIPPED
from sigdesk.pen.experts import DEFAULT, EXPERTS
from sigdesk.pen.habits import GRIP, habits
from sigdesk.pen.network import Moments
from sigdesk.synthesis.alter import change_device, scale, slow_down


@pytest.fixture(scope="module")
def warping(hand):
    return EXPERTS["warping"].enroll(hand(1)[0][:5], SHIPPED)


@pytest.mark.parametrize("name", DEFAULT)
def test_the_explanation_covers_every_sample_of_both_sides(hand, name):
    genuine, forged = hand(1)
    opinion = EXPERTS[name].enroll(genuine[:7], SHIPPED).compare(forged[0])
    why, samples = opinion.explanation, len(opinion.explanation.questioned.t)
    assert why.residuals.shape == (7, samples, len(why.channels))
    assert why.deviation.shape == why.stability.shape == (samples,)
    for path, known in zip(why.paths, why.known, strict=True):
        assert np.unique(path.questioned).tolist() == list(range(samples))
        assert np.unique(path.known).tolist() == list(range(len(known.t)))
    costs = sum(habit.cost for habit in why.habits)
    assert opinion.score == approx(-np.sort(why.distances)[:5] @ [5, 4, 3, 2, 1] / 15 - costs)
    assert np.log(why.deviation).mean() == approx(why.say @ why.distances, abs=0.1)


def test_the_worst_stretch_is_where_the_signature_was_changed(hand, warping):
    trace = hand(1)[0][5]
    longest = max(trace.strokes(), key=len)
    start = trace.t[longest[len(longest) // 3]]
    phase = ((trace.t - start) / 0.3).clip(0, 1)
    shaken = replace(trace, y=trace.y + 0.2 * np.ptp(trace.y) * np.sin(6 * np.pi * phase))
    why = warping.compare(shaken).explanation
    worst = why.stretches[0]
    assert start - 0.05 < why.questioned.t[(worst.start + worst.stop) // 2] < start + 0.35


def test_a_slow_signature_is_said_to_be_slow(hand):
    trace = hand(1)[0][0]
    opinion = EXPERTS["warping"].enroll([trace], SHIPPED).compare(slow_down(trace, 2.4))
    assert opinion.remarks[0] == "It took 2.4 times as long as any known signature."


def test_size_does_not_count(hand, warping):
    trace = hand(1)[0][5]
    assert warping.compare(scale(trace, 4)).score == approx(warping.compare(trace).score, abs=1e-4)


def test_the_grip_counts_only_on_the_same_device_and_is_bounded(hand):
    known = hand(1)[0][0]
    other_grip = replace(known, pressure=known.pressure / 9, azimuth=known.azimuth + 180)

    def grip(trace):
        return {h.name: h.cost for h in habits(trace, [known]) if h.name in ("Pen angle", "Force")}

    assert grip(known) == approx({"Pen angle": -GRIP, "Force": -GRIP})
    assert grip(other_grip) == approx({"Pen angle": GRIP, "Force": GRIP}, rel=0.1)
    assert not grip(replace(other_grip, device="Another tablet"))
    assert not grip(change_device(other_grip, rate=60))


@pytest.mark.parametrize("name", DEFAULT)
def test_one_wrong_reference_helps_neither_its_writer_nor_forgers(hand, name):
    (genuine, forged), (stranger, _) = hand(1), hand(2)
    clean, spoilt = (
        EXPERTS[name].enroll([*genuine[:4], last], SHIPPED) for last in (genuine[4], stranger[0])
    )
    assert spoilt.compare(stranger[1]).score < spoilt.compare(genuine[5]).score - 0.2
    for trace in forged:
        assert spoilt.compare(trace).score < clean.compare(trace).score + 0.1


def test_a_moment_finds_its_like_out_of_order_but_not_far_away():
    features = 2 * np.eye(20, dtype=np.float32)
    order = [19, 1, 2, 3, 5, 4, *range(6, 19), 0]
    forward, _ = Moments(features[order]).nearest(Moments(features))
    assert forward.tolist() == [0, 1, 2, 3, 5, 4, *range(6, 20)]


def test_real_signatures_are_told_from_forgeries(shared):
    writer = shared / "corpora/pen/svc-sample/001"
    genuine, forged = (sorted(writer.glob(f"{label}/*")) for label in ("genuine", "forgery"))
    signer = sigdesk.enroll(map(sigdesk.read, genuine[:5]))
    assert all(signer.verify(sigdesk.read(path)).log10_lr > 0 for path in genuine[5::3])
    assert all(signer.verify(sigdesk.read(path)).decision == "reject" for path in forged[::4])
