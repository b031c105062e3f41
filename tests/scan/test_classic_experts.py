import subprocess
import sys
from functools import cache

import cv2
import numpy as np
import pytest

from sigdesk.expert import Abstain
from sigdesk.models import SHIPPED
from sigdesk.scan.experts import CLASSIC, EXPERTS
from sigdesk.signature import Scan
from sigdesk.synthesis import practice_signer


@cache
def scan(signer, index):
    return practice_signer(signer).scan(index)


def enrolled(name, count=5):
    return EXPERTS[name].enroll([scan(1, index) for index in range(count)], SHIPPED)


def separates(template):
    own = [template.compare(scan(1, index)).score for index in (50, 51, 52)]
    others = [template.compare(scan(signer, 0)).score for signer in (2, 3, 4)]
    return np.isfinite([own, others]).all() and np.median(own) > np.median(others)


@pytest.mark.parametrize("name", EXPERTS)
def test_every_expert_prefers_the_signer(name):
    assert separates(enrolled(name))


@pytest.mark.parametrize("count", [1, 2, 50])
@pytest.mark.parametrize("name", CLASSIC)
def test_any_number_of_references(name, count):
    assert separates(enrolled(name, count))


@pytest.mark.parametrize("name", CLASSIC)
def test_identical_references_give_a_finite_score(name):
    template = EXPERTS[name].enroll([scan(1, 0)] * 3, SHIPPED)
    assert template.compare(scan(1, 0)).score > template.compare(scan(2, 0)).score


@pytest.mark.parametrize("name", CLASSIC)
def test_resolution_and_margins_matter_little(name):
    template, original = enrolled(name), scan(1, 50)
    larger = cv2.resize(original.pixels, None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC)
    padded = Scan(cv2.copyMakeBorder(larger, 90, 0, 0, 300, cv2.BORDER_REPLICATE))
    own, again, other = (template.compare(each).score for each in (original, padded, scan(2, 0)))
    assert abs(again - own) < 0.35 * (own - other)


@pytest.mark.parametrize("name", CLASSIC)
def test_a_bolder_pen_matters_little(name):
    template, original = enrolled(name), scan(1, 50)
    bolder = Scan(cv2.erode(original.pixels, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))))
    own, again, other = (template.compare(each).score for each in (original, bolder, scan(2, 0)))
    assert own - again < 0.35 * (own - other)


def test_the_lbp_fusion_is_the_mean_of_its_three_selections():
    opinion = enrolled("lbp-2f-fusion").compare(scan(1, 50))
    parts = [enrolled(f"lbp-2f{end}").compare(scan(1, 50)).score for end in ("", "-n32", "-min")]
    assert len(opinion.explanation.views) == 18
    assert opinion.score == pytest.approx(np.mean(parts))


def test_sift_mp_is_the_median_share_of_the_most_voted_bin():
    opinion = enrolled("sift-mp").compare(scan(1, 50))
    shares = [np.mean(each.bins == each.most_voted) for each in opinion.explanation.matches]
    assert opinion.score == pytest.approx(np.median(shares))


def test_the_zone_that_was_altered_deviates_most_and_is_named():
    pixels = scan(1, 50).pixels.copy()
    right = pixels[:, 3 * pixels.shape[1] // 4 :]
    right[:] = pixels[0, 0]
    for top in range(len(right) // 3, 2 * len(right) // 3, 16):
        right[top : top + 4, 10:-50] = 30
    opinion = enrolled("hog-cartesian").compare(Scan(pixels))
    (view,) = opinion.explanation.views
    assert view.descriptor.grid.zones[view.deviation.argmax()].centre[0] > 2 / 3
    assert "right part" in opinion.remarks[0]


def test_remarks_are_kept_for_what_stands_out():
    template = enrolled("sift-th")
    assert not template.compare(scan(1, 50)).remarks
    assert "small details" in template.compare(scan(2, 0)).remarks[0]


@pytest.mark.parametrize("name", CLASSIC)
def test_a_straight_line_scores_low_or_not_at_all(name):
    line = Scan(cv2.line(np.full((60, 400), 255, np.uint8), (20, 30), (380, 30), 0, 2))
    template = enrolled(name)
    try:
        score = template.compare(line).score
    except Abstain:
        assert name == "sift-th"
    else:
        assert score < template.compare(scan(1, 50)).score


def test_scoring_needs_no_slow_import():
    modules = ", ".join(f"sigdesk.scan.{name}" for name in ("usvm", "gsvm", "sift_votes", "copies"))
    code = f"import sys, {modules}; print({{'scipy', 'sklearn', 'skimage'}} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
