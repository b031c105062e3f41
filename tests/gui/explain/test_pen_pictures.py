import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from sigdesk.gui.explain import features, functions, states, trace, warping
from sigdesk.gui.explain.marks import Shapes
from sigdesk.signature import HOVER
from tests.gui.explain.drawing import KNOWN, draw, graded, labelled, lengths, of_type, pen_down


def test_the_trace_is_coloured_by_speed_on_one_scale_or_by_pressure(pen):
    hmm = pen.explanations["hmm"]
    classic = replace(pen, explanations={"hmm": hmm})
    fast, heavy = (draw(trace, classic, Colour_by=by).panels for by in ("Speed", "Pressure"))
    for side, motion in enumerate((hmm.questioned.motion, hmm.known[KNOWN].motion)):
        at = pen_down(motion)
        assert np.array_equal(graded(fast[side]).segments[:, 1], motion.points[at + 1])
        assert graded(fast[side]).colour.values == pytest.approx(abs(motion.velocity[at]))
        shares = motion.pressure[at] / motion.pressure.max()
        assert graded(heavy[side]).colour.values == pytest.approx(shares)
    assert graded(fast[0]).colour.ramp == graded(fast[1]).colour.ramp


def test_hover_is_dashed_and_joins_the_strokes_round_it(pen):
    stroke = np.zeros_like(pen.questioned.stroke)
    stroke[20:30], stroke[30:] = HOVER, 1
    hovering = replace(pen.questioned, stroke=stroke)
    hover = labelled(draw(trace, replace(pen, questioned=hovering)).panels[0], "Hover")
    assert hover.dashed
    assert np.array_equal(hover.paths, [np.c_[hovering.x, hovering.y][19:31]])


def test_the_trace_needs_no_hidden_markov_model(pen):
    explanation = pen.explanations["warping"]
    panel = draw(trace, replace(pen, explanations={"warping": explanation})).panels[1]
    motion = explanation.known[KNOWN]
    assert np.array_equal(graded(panel).segments[:, 0], motion.points[pen_down(motion)])


def test_the_pictures_of_warping_do_not_load_hmmlearn():
    code = "import sys, sigdesk.gui.explain.warping; sys.exit('hmmlearn' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_one_time_function_lies_over_the_band_of_the_known(pen):
    hmm = pen.explanations["hmm"]
    column, at = hmm.questioned.names.index("Speed"), pen_down(hmm.questioned.motion)
    (panel,) = draw(functions, pen, Function="Speed").panels
    ours, theirs = (labelled(panel, name).segments for name in ("Questioned", "This known one"))
    assert ours[:, 0, 1] == pytest.approx(hmm.questioned.values[at, column])
    assert theirs[:, 0, 1] == pytest.approx(hmm.warped[KNOWN, at, column])
    halves = [np.split(band[:, 1], 2) for band in labelled(panel, "Band of the known").polygons]
    assert np.concatenate([low for low, _ in halves]) == pytest.approx(hmm.band[0][:, column])
    assert np.concatenate([up[::-1] for _, up in halves]) == pytest.approx(hmm.band[1][:, column])


@pytest.mark.parametrize("step", [1, 2])
def test_all_fourteen_time_functions_have_a_row(pen, monkeypatch, step):
    ours = pen.explanations["hmm"].questioned
    monkeypatch.setattr(functions, "ROW_SAMPLES", len(ours.values) - step + 1)
    at = step * np.flatnonzero(np.diff(ours.motion.stroke[::step]) == 0)
    panels = draw(functions, pen).panels
    assert tuple(spot.pick[1] for panel in panels for spot in panel.spots) == ours.names
    y = np.array([labelled(p, "Questioned").segments[:, 0, 1].reshape(7, -1) for p in panels])
    values = (np.arange(7)[:, None] - y).reshape(14, -1).T * 2 * functions.ROW_REACH
    assert values == pytest.approx(ours.values[at].clip(-3, 3))


def test_each_hmm_state_colours_its_own_samples(pen):
    hmm = pen.explanations["hmm"]
    questioned, _, chart = draw(states, pen).panels
    motion = hmm.questioned.motion
    at = pen_down(motion)
    for state in np.unique(hmm.states[at]):
        starts = labelled(questioned, f"State {state + 1}").segments[:, 0]
        assert np.array_equal(starts, motion.points[at[hmm.states[at] == state]])
    curve = labelled(chart, "Questioned").segments[:, 0, 1]
    assert curve == pytest.approx(hmm.sample_likelihoods[at])
    assert labelled(chart, "The signer's usual").paths[0][:, 1] == pytest.approx(hmm.expected)
    heat = graded(draw(states, pen, Colour="Likelihood").panels[0]).colour.values
    assert heat == pytest.approx(hmm.expected - hmm.sample_likelihoods[at])


def test_warping_shows_the_path_and_the_stretches_that_differ_most(pen):
    explanation = pen.explanations["warping"]
    ours, theirs, path = explanation.questioned, explanation.known[KNOWN], explanation.paths[KNOWN]
    questioned, known, chart, habits = draw(warping, pen).panels
    costs = {row: -each.cost for row, each in enumerate(explanation.habits) if each.cost}
    assert lengths(habits, Shapes) == pytest.approx(costs)
    times = np.c_[ours.t[path.questioned], theirs.t[path.known]]
    assert np.array_equal(labelled(chart, "Path").segments[:, 0], times[:-1])
    assert graded(questioned).colour.values == pytest.approx(explanation.deviation[pen_down(ours)])
    assert explanation.stretches
    for index, stretch in enumerate(explanation.stretches, 1):
        assert stretch.channel.lower() in questioned.marks[index].label
        steps = np.isin(path.questioned, range(stretch.start, stretch.stop))
        for panel, motion, samples in (
            (questioned, ours, path.questioned),
            (known, theirs, path.known),
        ):
            first, last = samples[steps][[0, -1]]
            assert np.array_equal(panel.marks[index].segments[:, 0], motion.points[first:last])


def test_warping_with_nothing_unusual_marks_nothing(pen):
    explanation = pen.explanations["warping"]
    costs = tuple(np.full_like(each, -2) for each in explanation.fit.costs)
    calm = replace(explanation, fit=replace(explanation.fit, costs=costs))
    assert not draw(warping, replace(pen, explanations={"warping": calm})).panels[2].spots


def test_features_are_ranked_by_deviation_over_their_densities(pen):
    ranked = pen.explanations["parzen"].features
    overview, panel = draw(features, pen, Ranks="Ranks 9 to 16").panels
    sizes = [bar[2, 0] for bar in of_type(overview, Shapes)[1].polygons]
    assert sizes == pytest.approx([min(abs(view.deviation), features.REACH) for view in ranked])
    assert list(panel.y.ticks.values()) == [view.feature.name for view in ranked[8:16]]
    for row, view in enumerate(ranked[8:16]):
        here = labelled(panel, "Questioned").points[row, 0]
        assert here == pytest.approx(np.clip(view.deviation, -features.REACH, features.REACH))
        ringed = labelled(panel, "This known one").points[row, 0]
        assert view.known.mean() + ringed * view.width == pytest.approx(view.known[KNOWN])
        hill = labelled(panel, "Parzen density").polygons[row]
        rise, density = (
            hill[0, 1] - hill[1:-1, 1],
            view.density(view.known.mean() + hill[1:-1, 0] * view.width),
        )
        assert rise / rise.max() == pytest.approx(density / density.max(), abs=1e-6)
