from dataclasses import replace

import numpy as np
import pytest

import sigdesk
from sigdesk.fusion.rules import Rule
from sigdesk.fusion.scale import FUSED
from sigdesk.gui.explain.marks import Shapes
from sigdesk.gui.verification import evidence, scores
from tests.gui.explain.drawing import draw, labelled, lengths


def what_if(view):
    """The fused score and the log10 ratio that the view shows."""
    return labelled(view.figure.panels[1], "What if").points[0].tolist()


def test_a_score_lies_where_that_value_of_the_distributions_does(scan):
    """A class of one value is a hill whose peak is that value's place on the row."""
    every = {FUSED: scan.score, **scan.experts}
    ranges = {
        name: replace(scan.scale.ranges[name], genuine=np.full(9, x + 1), forged=np.full(9, x - 3))
        for name, x in every.items()
    }
    panel = draw(scores, replace(scan, scale=replace(scan.scale, ranges=ranges))).panels[0]
    assert list(panel.notes.values()) == [f"{x:z.2f}".replace("-", "−") for x in every.values()]
    for row, (here, _) in enumerate(labelled(panel, "This signature").points):
        genuine, forged = (
            labelled(panel, label).polygons[row]
            for label in ("Genuine signatures", "Skilled forgeries")
        )
        right, left = genuine[genuine[:, 1].argmin(), 0], forged[forged[:, 1].argmax(), 0]
        assert (here - left) / (right - left) == pytest.approx(0.75, abs=0.02)


def test_the_contributions_add_up_to_the_fused_score(scan):
    fused, *parts = (
        bar for _, bar in sorted(lengths(draw(scores, scan).panels[1], Shapes).items())
    )
    assert parts == pytest.approx([part for part in scan.contributions.values() if part])
    assert fused == pytest.approx(scan.score) == sum(parts)


def test_the_verdict_lies_on_the_calibration_line(pen):
    (panel,) = draw(evidence, pen).panels
    assert labelled(panel, "This signature").points.tolist() == [[pen.score, pen.log10_lr]]
    line = labelled(panel, "Calibration").paths[0]
    assert np.interp(pen.score, *line.T) == pytest.approx(pen.log10_lr)


def test_the_what_if_starts_at_the_verdict_and_comes_back_to_it(scan, show, drawn):
    view = show(scan, "What if")
    assert what_if(view) == [scan.score, scan.log10_lr]
    view.sliders["sift-th"].setValue(100)
    view.switches["hog-polar"].click()
    view.pick("Rule", "Highest score (max)")
    drawn()
    assert what_if(view) != [scan.score, scan.log10_lr]
    view.reset.click()
    drawn()
    assert what_if(view) == [scan.score, scan.log10_lr]


def test_switches_weights_and_rule_change_the_what_if_and_not_the_verdict(pen, show, drawn):
    view, before, fusion = show(pen, "What if"), pen.as_json(), pen.scale.fusion
    each = fusion.normalised(pen.experts)
    view.switches["hmm"].click()
    drawn()
    assert what_if(view)[0] == pytest.approx(each["parzen"])
    assert view.figure.panels[0].y.ticks[1].endswith(", 0%")
    view.switches["hmm"].click()
    view.sliders["hmm"].setValue(25)
    view.sliders["parzen"].setValue(75)
    drawn()
    assert what_if(view)[0] == pytest.approx(0.75 * each["parzen"] + 0.25 * each["hmm"])
    view.pick("Rule", "Highest score (max)")
    drawn()
    score = max(each.values())
    assert what_if(view) == pytest.approx([score, pen.scale.calibration.log10_lr(score)])
    assert "never stored" in view.caption.text()
    assert pen.as_json() == before
    assert fusion.rule is Rule.SUM


def test_with_every_expert_off_there_is_no_evidence(pen, show, drawn):
    view = show(pen, "What if")
    for switch in view.switches.values():
        switch.click()
    drawn()
    assert view.figure.panels[1].title.startswith("What if: no expert")


def test_no_what_if_accepts_a_copy(pen, show, drawn):
    copy = sigdesk.enroll(pen.known, "classic").verify(pen.known[0])
    assert "set by a finding" in draw(evidence, copy).panels[0].title
    view = show(copy, "What if")
    view.pick("Rule", "Highest score (max)")
    drawn()
    assert view.figure.panels[1].title.startswith("What if: Refer")
