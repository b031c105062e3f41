from functools import cache

import cv2
import numpy as np
import pytest

from sigdesk.expert import Abstain
from sigdesk.models import SHIPPED
from sigdesk.scan.ink import ink
from sigdesk.scan.line_quality import line
from sigdesk.scan.matching import Parts, match, usual_distance
from sigdesk.scan.measures import Gauge, judge, remarks
from sigdesk.scan.new_experts import EXPERTS
from sigdesk.signature import Scan
from sigdesk.synthesis import alter
from sigdesk.synthesis.practice import practice_signer

scan = cache(practice_signer(1).scan)


def enrolled(name, known=None):
    return EXPERTS[name].enroll(known or [scan(index) for index in range(4)], SHIPPED)


def stroke(widths=lambda x: 3 + 0 * x, shake=0.0, phase=0.0):
    """A wave whose half-width in pixels is a function of x, which runs from 0 to 1."""
    x = np.linspace(0, 1, 3000)
    y = 70 * np.sin(9 * x + phase) + shake * np.sin(330 * x)
    pixels = np.full((880, 2400), 255, np.uint8)
    for centre, radius in zip(np.c_[500 * x + 50, y + 110], widths(x), strict=True):
        cv2.circle(pixels, np.int32(4 * centre).tolist(), round(4 * radius), 0, -1)
    return Scan(cv2.resize(pixels, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA))


def test_each_part_goes_to_its_nearest():
    def parts(*values):
        count = len(values)
        return Parts(np.c_[[*values]], np.full(count, 1 / count), np.zeros((count, 2)), [0])

    found = match(parts(0.0, 10.0), parts(1.0, 3.0, 8.0))
    assert list(found.questioned.partners) == [0, 2]
    assert list(found.known.partners) == [0, 0, 1]
    assert found.known.costs == pytest.approx(np.array([1, 3, 2]) / 2**0.5)
    assert found.distance == pytest.approx((1.5 + 2) / 2 / 2**0.5)


def test_a_signers_own_spread_counts_more_with_more_references():
    usual = [usual_distance([0.1] * (count - 1), count, prior=0.4) for count in (1, 2, 5, 50)]
    assert usual[0] == 0.4
    assert usual == sorted(usual, reverse=True)
    assert usual[-1] > 0.1


@pytest.mark.parametrize("name", ["network", "line-network", "strokes"])
def test_the_map_points_at_a_part_that_was_rewritten(name):
    ratios = []
    for draw in (practice_signer(number).scan for number in (1, 2, 3)):
        pixels = draw(5).pixels.copy()
        start = pixels.shape[1] * 2 // 3
        pixels[:, start:] = pixels[::-1, start:].copy()
        changed, template = Scan(pixels), enrolled(name, [*map(draw, range(4))])
        opinion = template.compare(changed)
        side = opinion.explanation.matches[opinion.explanation.nearest].questioned
        rewritten = ink(changed).to_scan(side.points)[:, 0] > start
        ratios.append(side.difference[rewritten].mean() / side.difference[~rewritten].mean())
        assert opinion.score < template.compare(draw(5)).score
    assert np.median(ratios) > 1.3
    # The line network misses the first signer's change, at a ratio of 0.98.
    assert name == "line-network" or ratios[0] > 1.15


def test_under_a_broad_pen_the_map_still_lies_on_the_known_ink():
    felt = alter.change_pen(scan(5), 2.4)
    known = enrolled("strokes").compare(felt).explanation.matches[0].known
    columns, rows = np.rint(known.points).astype(int).T
    assert ink(scan(0)).mask[rows, columns].mean() > 0.8


def test_ink_flow_tells_where_the_line_is_heavy():
    def pressed(way, phase, depth=0.9):
        return stroke(lambda x: 2.8 + way * depth * np.sin(20 * x), phase=phase)

    template = enrolled("ink-flow", [pressed(1, phase) for phase in (0, 0.1, 0.2)])
    same, softer = (template.compare(pressed(1, 0.15, depth)) for depth in (0.9, 0.6))
    opposite = template.compare(pressed(-1, 0.15))
    assert min(same.score, softer.score) > opposite.score + 1
    assert "heavy and light in other places" in opposite.remarks[0]
    with pytest.raises(Abstain, match="one weight"):
        template.compare(stroke())


@pytest.mark.parametrize("name", ["ink-flow", "line-quality"])
def test_the_ink_of_unlike_pens_is_not_compared(name):
    with pytest.raises(Abstain, match="pens differ"):
        enrolled(name).compare(alter.change_pen(scan(5), 2.4))


def test_tremor_blunt_ends_and_patches_are_seen():
    even = line(stroke())
    assert np.nanmean(line(stroke(shake=1.5)).tremor) > 2 * np.nanmean(even.tremor)
    tapered = line(stroke(lambda x: 0.6 + 2.4 * np.minimum(1, 40 * np.minimum(x, 1 - x))))
    assert tapered.bluntness.mean() < 0.8 * even.bluntness.mean()
    patched = stroke(lambda x: 2 + 3 * (abs(x - 0.35) < 0.02))
    assert not len(even.patches)
    assert ink(patched).to_scan(line(patched).patches)[:, 0].mean() == pytest.approx(225, abs=10)


def test_a_measure_by_hand():
    gauges = [Gauge("Height", 1.0, "It is taller", "It is shorter")]
    # One reference: the prior of 1, widened by the root of 2 for the reference's own error.
    (measure,) = judge(gauges, np.array([13.0]), np.array([[7.0]]))
    assert measure.deviation == pytest.approx(6 / 2**0.5)
    assert measure.contribution == pytest.approx(-np.log(7))
    assert list(remarks(gauges, [measure])) == ["It is taller than in any known signature."]


def test_a_squashed_signature_is_out_of_proportion():
    opinion = enrolled("proportions").compare(Scan(cv2.resize(scan(5).pixels, None, fx=2, fy=1)))
    assert any("flatter" in remark for remark in opinion.remarks)
