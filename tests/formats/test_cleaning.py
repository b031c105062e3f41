import json
from dataclasses import replace

import cv2
import numpy as np
import pytest

from sigdesk import InputError, formats
from sigdesk.formats import cleaning
from sigdesk.synthesis import paperwork, practice_signer


def read(scan, recipe=None):
    return formats.decode(formats.encode(scan, ".png"), "a.png", recipe)


def drawn_on(scan, points, closed=False):
    line = [np.round(16 * points).astype(np.int32)]
    pixels = cv2.polylines(scan.pixels.copy(), line, closed, 40, 2, cv2.LINE_AA, 4)
    return replace(scan, pixels=pixels)


@pytest.mark.parametrize("number", range(1, 9))
def test_a_clean_signature_passes_unchanged(number):
    scan = practice_signer(number).scan(0)
    assert np.array_equal(read(scan).pixels, scan.pixels)
    assert read(scan).steps == ()


@pytest.mark.parametrize(("degrees", "width"), [(0, 1), (0, 5), (0.4, 3), (-2, 2)])
def test_a_rule_goes_and_the_strokes_across_it_stay(scan, likeness, degrees, width):
    result = read(paperwork.ruled(scan, 0.5, degrees, width))
    assert result.steps == (cleaning.RULES,)
    kept, added = likeness(scan, result)
    assert kept > 0.97 and added < 0.02


def test_a_box_that_the_signature_overruns_goes(scan, likeness):
    x0, y0, x1, y1 = np.add(paperwork.ink_box(scan), (40, -30, 30, -25))
    result = read(drawn_on(scan, np.array([(x0, y0), (x1, y0), (x1, y1), (x0, y1)]), closed=True))
    kept, added = likeness(scan, result)
    assert kept > 0.95 and added < 0.02


def test_the_writers_own_underline_stays(scan):
    x0, _, x1, y1 = paperwork.ink_box(scan)
    along = np.linspace(0, 1, 60)
    underlined = drawn_on(scan, np.c_[x0 + along * (x1 - x0), y1 + 8 + 3 * np.sin(np.pi * along)])
    assert np.array_equal(read(underlined).pixels, underlined.pixels)


@pytest.mark.parametrize("text", ["Signature of the account holder", "AUTHORISED BY", "." * 70])
def test_print_that_touches_the_signature_goes(scan, likeness, text):
    result = read(paperwork.captioned(scan, text))
    assert result.steps == (cleaning.PRINT,)
    kept, added = likeness(scan, result)
    assert kept > 0.93 and added < 0.07


@pytest.mark.parametrize("below", range(0, 12, 2))
def test_a_rule_along_print_leaves_no_underline(scan, below):
    clean = paperwork.with_margin(scan, 40)
    bottom = paperwork.ink_box(clean)[3]
    pixels = paperwork.captioned(clean, "Authorised signatory", 1.15, 28).pixels
    top = bottom + 5 + np.flatnonzero((pixels[bottom + 5 :] < 128).any(axis=1))[0]
    pixels[top + below : top + below + 2] = 0
    assert (read(replace(clean, pixels=pixels)).pixels[bottom + 5 :] < 200).sum() < 20


@pytest.mark.parametrize("colour", [paperwork.STAMP_RED, (40, 150, 80)])
@pytest.mark.parametrize("pen", ["scan", "blue"])
def test_a_stamp_goes_and_the_strokes_under_it_stay(request, likeness, pen, colour):
    scan = request.getfixturevalue(pen)
    result = read(paperwork.stamped(scan, colour))
    assert cleaning.STAMPS in result.steps
    kept, added = likeness(scan, result)
    assert kept > 0.97 and added < 0.03


def test_a_signature_in_red_is_not_taken_for_the_stamp(scan, likeness):
    red = replace(scan, pixels=np.dstack([np.maximum(scan.pixels, 200), scan.pixels, scan.pixels]))
    kept, added = likeness(red, read(paperwork.stamped(red, (40, 60, 200))))
    assert kept > 0.95 and added < 0.05


def test_shadows_are_evened_out(blue, likeness):
    result = read(paperwork.photographed(blue))
    assert result.steps == (cleaning.SHADOWS,)
    assert result.pixels[:40].min() > 225
    kept, added = likeness(blue, result)
    assert kept > 0.99 and added < 0.01


def test_print_alone_is_no_signature(scan):
    form = paperwork.contract()[0]
    with pytest.raises(InputError, match="no handwriting"):
        read(form, {"crop": [200, 2900, 1150, 3150]})


def test_cleaning_can_be_switched_off(scan):
    ruled = paperwork.ruled(scan)
    assert np.array_equal(read(ruled, {"clean": False}).pixels, ruled.pixels)


def test_a_recipe_is_applied_in_page_pixels_and_every_step_is_recorded(scan):
    marked = paperwork.ruled(scan)
    marked.pixels[30:40, 60:70] = 0
    recipe = {"crop": [20, 10, 9999, 9999], "erase": [[65, 35, 9.0]], "threshold": 150}
    result = read(marked, json.loads(json.dumps(recipe)))
    assert result.pixels.shape == tuple(np.subtract(scan.pixels.shape, (10, 20)))
    assert (result.pixels[20:30, 40:50] == 255).all()
    assert not ((result.pixels > 150) & (result.pixels < 255)).any()
    assert [step.split()[0] for step in result.steps] == ["Cropped", "Removed", "Erased", "Made"]


def test_a_saved_result_keeps_its_steps_and_is_not_cleaned_again(scan):
    first = read(paperwork.ruled(scan))
    again = read(first)
    assert again.steps == first.steps
    assert np.array_equal(again.pixels, first.pixels)


@pytest.mark.parametrize(
    ("recipe", "cause"),
    [
        ({"sharpen": 1}, "newer"),
        ({"crop": [1, 2, 3]}, "not valid"),
        ({"crop": [0, 0, float("nan"), 9]}, "not valid"),
        ({"erase": [["a", 1, 2]]}, "not valid"),
        ({"threshold": "dark"}, "not valid"),
        ({"crop": [5000, 0, 6000, 50]}, "outside"),
        ({"page": 1}, "no page 2"),
    ],
)
def test_a_bad_recipe_is_refused(scan, recipe, cause):
    with pytest.raises(InputError, match=cause):
        read(scan, recipe)


def test_a_trace_cannot_be_cropped(trace):
    with pytest.raises(InputError, match="only a picture"):
        formats.decode(formats.encode(trace, ".csv"), "a.csv", {"crop": [0, 0, 9, 9]})


@pytest.mark.parametrize("corpus", ["bengali", "hindi", "utsig", "dutch"])
def test_real_headlines_and_underlines_stay(shared, corpus):
    files = sorted((shared / "corpora" / "scans" / corpus).glob("*/genuine/*"))
    files = files[:: len(files) // 30]
    assert sum(bool(formats.read(path).steps) for path in files) <= 1


def test_real_frames_go(shared):
    files = sorted((shared / "corpora" / "scans" / "chinese").glob("*/genuine/*"))[::20]
    assert sum(cleaning.RULES in formats.read(path).steps for path in files) >= len(files) - 1
