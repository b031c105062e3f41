from dataclasses import replace

import numpy as np
import pytest

from sigdesk.gui.explain import (
    differences,
    grids,
    keypoints,
    line_quality,
    patterns,
    preprocessing,
    proportions,
)
from sigdesk.gui.explain.marks import Glyphs, Photo, Raster, Shapes
from sigdesk.scan.centreline import centreline
from sigdesk.scan.grids import CARTESIAN, POLAR
from sigdesk.scan.ink import ink
from sigdesk.scan.lbp import GROUPS
from sigdesk.scan.sift import BINS
from tests.gui.explain.drawing import KNOWN, draw, graded, heights, labelled, of_type


def both(explanation):
    return explanation.questioned, explanation.known[KNOWN]


@pytest.mark.parametrize(
    ("step", "label", "field"),
    [
        ("4. One pen", "Ink at one width", "ink"),
        ("5. Removed strokes", "Kept", "kept"),
        ("5. Removed strokes", "Removed, if any", "removed"),
        ("6. Contours", "Contour", "contour"),
    ],
)
def test_preprocessing_shows_the_experts_own_masks(scan, step, label, field):
    panels = draw(preprocessing, scan, Step=step).panels
    for panel, features in zip(panels, both(scan.explanations["hog-polar"]), strict=True):
        assert np.array_equal(labelled(panel, label).mask, getattr(features.prepared, field))


def test_the_scan_as_given_lies_where_its_ink_does(scan):
    (photo,) = of_type(draw(preprocessing, scan, Step="1. As given").panels[0], Photo)
    rows, columns = scan.questioned.pixels.shape[:2]
    corners = ink(scan.questioned).to_scan(photo.corners)
    assert corners == pytest.approx(np.array([(0, 0), (columns, rows)]) - 0.5)
    assert labelled(draw(preprocessing, scan).panels[0], "Ink").mask is ink(scan.questioned).mask


def test_the_centreline_is_the_one_that_was_matched(scan):
    panel = draw(preprocessing, scan, Step="3. Centreline").panels[0]
    line = centreline(scan.questioned)
    assert labelled(panel, "Centreline").mask is line.skeleton
    assert np.array_equal(line.points, scan.explanations["strokes"].matches[0].questioned.points)


def test_alignment_moves_the_questioned_ink_over_the_known(scan):
    explanation = scan.explanations["hog-cartesian"]
    found = explanation.alignment(KNOWN)
    panels = draw(preprocessing, scan, Step="7. Alignment").panels
    for panel, matrix in zip(panels, (found.before, found.after), strict=True):
        assert labelled(panel, "Questioned").matrix is matrix
        assert labelled(panel, "Known").mask is explanation.known[KNOWN].prepared.kept
    assert f"{found.scale:.0%}" in panels[1].title


def test_steps_that_no_expert_took_are_not_offered(scan):
    fewer = replace(scan, explanations={"strokes": scan.explanations["strokes"]})
    assert labelled(draw(preprocessing, fewer, Step=-1).panels[0], "Centreline")


@pytest.mark.parametrize(
    ("expert", "picks", "origin", "level"),
    [
        ("hog-cartesian", {"Level": "Level 2"}, "box", 1),
        ("hog-polar", {"Histograms": 1, "Origin": "From the top right"}, "top right", 1),
        ("lbp-2f-fusion", {"Histograms": "LBP 3x3, best"}, "box", 2),
    ],
)
def test_zones_are_shaded_by_their_deviation(scan, expert, picks, origin, level):
    view = scan.explanations[expert].views[0]
    zones = view.descriptor.grid.zones
    layer = [i for i, zone in enumerate(zones) if (zone.origin.name, zone.level) == (origin, level)]
    questioned, known, chart = draw(grids, scan, **picks, Zone="Zone 3").panels
    assert graded(questioned).colour.values == pytest.approx(view.deviation[layer])
    assert heights(labelled(chart, "Questioned")) == pytest.approx(view.questioned[layer[2]])
    theirs = view.known.histograms[:, layer[2]]
    assert heights(labelled(chart, "This known one")) == pytest.approx(theirs[KNOWN])
    spans = labelled(chart, "Range of the known").segments[..., 1]
    assert spans == pytest.approx(np.c_[theirs.min(axis=0), theirs.max(axis=0)])
    outline = scan.explanations[expert].known[KNOWN].prepared.from_box(zones[layer[2]].outline)
    assert labelled(known, "Chosen zone").paths[0] == pytest.approx(outline)


def test_the_worst_zone_is_chosen_at_first(scan):
    view = scan.explanations["hog-cartesian"].views[0]
    finest = [zone.level == 2 for zone in CARTESIAN.zones]
    assert f"{view.deviation[finest].max():.1f} times" in draw(grids, scan).panels[2].title


@pytest.mark.parametrize("grid", [CARTESIAN, POLAR])
def test_the_cores_of_each_layer_tile_the_frame(grid):
    corners = np.array([grids.core(zone) for zone in grid.zones]) @ (1, 1j)
    areas = abs((corners[:, :-1].conj() * corners[:, 1:]).imag.sum(axis=1)) / 2
    assert np.bincount(grid.layers, areas) == pytest.approx(1, abs=0.02)


def test_hog_glyphs_run_along_the_strokes_in_proportion_to_their_share(scan):
    explanation = scan.explanations["hog-cartesian"]
    glyph = labelled(draw(grids, scan, Level="Level 1").panels[0], "Stroke directions (HOG)")
    arms = np.diff(glyph.segments, axis=1)[:, 0] @ (1, 1j)
    hog = explanation.questioned.hog_cartesian
    assert (arms * np.exp(-1j * np.radians(hog.angles[0]))).real == pytest.approx(0, abs=1e-3)
    assert abs(arms) / abs(arms).sum() == pytest.approx(hog.counts[0] / hog.counts[0].sum(), 1e-3)


def test_lbp_shows_each_pixels_code_and_the_selected_patterns(scan):
    explanation = scan.explanations["lbp-2f-fusion"]
    figure = draw(patterns, scan, Neighbours="Distance 3, group 2", Selection="Next 32 (n32)")
    *pair, chart = figure.panels
    for panel, features in zip(pair, both(explanation), strict=True):
        raster, codes = graded(panel), np.zeros(features.lbp.shape)
        codes[raster.mask] = raster.colour.values
        assert np.array_equal(codes, features.lbp.code_map(4))
    codes = explanation.patterns.chosen(4, "n32")
    assert np.array_equal(of_type(chart, Glyphs)[0].squares, [GROUPS[4].glyph(c) for c in codes])
    ours, theirs = (100 * each.lbp.frequencies[4, codes] for each in both(explanation))
    assert heights(labelled(chart, "Questioned − known")) == pytest.approx(ours - theirs)
    trained = 100 * (explanation.patterns.forged - explanation.patterns.genuine)[4, codes]
    assert labelled(chart, "Forged − genuine, in training").points[:, 1] == pytest.approx(trained)


def test_a_chosen_pattern_lights_its_pixels_and_no_others(scan):
    explanation = scan.explanations["lbp-2f-fusion"]
    code = explanation.patterns.chosen(0, "best")[1]
    panels = draw(patterns, scan, Pattern=f"Pattern {code}").panels
    for panel, features in zip(panels[:2], both(explanation), strict=True):
        x, y = labelled(panel, f"Pattern {code}").points.astype(int).T
        assert (features.lbp.code_map(0)[y, x] == code).all()
        assert len(x) == features.lbp.counts[0, 0, code] > 0


@pytest.mark.parametrize("rank", [0, 5])
def test_sift_joins_the_matches_of_the_chosen_bin(scan, rank):
    matches = scan.explanations["sift-th"].matches[KNOWN]
    figure = draw(keypoints, scan, **({"Bin": rank} if rank else {}))
    chosen = np.argsort(-matches.histogram, kind="stable")[rank]
    ours, theirs = matches.pairs[matches.bins == chosen].T
    (bridge,) = figure.bridges
    assert rank or chosen == matches.most_voted
    assert np.array_equal(bridge.segments[:, 0], matches.questioned.points[ours])
    assert np.array_equal(bridge.segments[:, 1], matches.known.points[theirs])
    assert labelled(figure.panels[1], "Keypoint").points is matches.known.points


def test_sift_draws_every_match_once_and_every_vote_in_the_same_colour(scan):
    matches = scan.explanations["sift-th"].matches[KNOWN]
    figure = draw(keypoints, scan, Matches="All matches")
    votes, colours = np.zeros(BINS), {}
    for mark in of_type(figure.panels[2], Shapes)[1:]:
        for bar in mark.polygons:
            votes[index := round(bar[:4, 0].mean())] += bar[2, 1]
            colours[f"Bin {index + 1}"] = mark.colour
    assert np.array_equal(votes, matches.histogram)
    assert sum(len(bridge.segments) for bridge in figure.bridges) == len(matches.bins)
    assert all(bridge.colour[-6:] == colours[bridge.label][1:] for bridge in figure.bridges[1:])


def test_sift_without_a_match_says_so(scan):
    explanation = scan.explanations["sift-th"]
    none = [replace(m, pairs=m.pairs[:0], bins=m.bins[:0]) for m in explanation.matches]
    verdict = replace(scan, explanations={"sift-th": replace(explanation, matches=none)})
    assert "0 of 0 votes" in draw(keypoints, verdict).panels[2].title


def assert_follows(lines, points, values):
    """Each segment starts at one of the points, has its value, and jumps nowhere."""
    drawn = zip(map(tuple, lines.segments[:, 0]), lines.colour.values, strict=True)
    assert set(drawn) <= set(zip(map(tuple, points), values, strict=True))
    assert len(lines.segments) > 0.2 * np.isfinite(values).sum()
    assert abs(np.diff(lines.segments, axis=1)).max() < 6


@pytest.mark.parametrize(("index", "expert"), [(0, "network"), (1, "strokes"), (2, "ink-flow")])
def test_differences_colour_the_centreline_by_its_cost(scan, index, expert):
    explanation = scan.explanations[expert]
    match, panels = explanation.matches[KNOWN], draw(differences, scan, Expert=index).panels
    for panel, side in zip(panels, (match.questioned, match.known), strict=True):
        assert_follows(graded(panel), side.points, side.difference / explanation.usual)


def test_line_quality_marks_tremor_ends_and_patches(scan):
    explanation = scan.explanations["line-quality"]
    for side, line in enumerate(both(explanation)):
        tremor, ends, patches = (draw(line_quality, scan, Quality=i).panels[side] for i in range(3))
        assert_follows(graded(tremor), line.points, line.tremor)
        assert graded(ends).points is line.ends
        assert graded(ends).colour.values is line.bluntness
        assert labelled(patches, "Heavy patch, if any").points is line.patches


@pytest.mark.parametrize(
    ("module", "expert"), [(line_quality, "line-quality"), (proportions, "proportions")]
)
def test_each_measure_has_a_row_with_its_deviation(scan, module, expert):
    measures = scan.explanations[expert].measures
    _, known, chart = draw(module, scan).panels
    assert list(chart.y.ticks.values()) == [each.title for each in measures]
    deviations = np.clip([each.deviation for each in measures], -4, 4)
    assert labelled(chart, "Questioned").points[:, 0] == pytest.approx(deviations)
    assert of_type(known, Raster)[0].mask is ink(scan.known[KNOWN]).mask
