import cv2
import numpy as np
import pytest

from sigdesk.scan.centreline import thin
from sigdesk.scan.preprocessing import PEN, one_pen, prepare


def block():
    mask = np.zeros((60, 200), bool)
    mask[20:40, 20:60] = True
    return mask


def test_a_stroke_beyond_three_deviations_is_removed():
    mask = block()
    mask[30, 180:184] = True
    ready = prepare(mask)
    assert np.array_equal(ready.kept, block())
    assert ready.removed.sum() == 4
    assert np.array_equal(ready.ink, mask)


def test_the_box_reaches_two_deviations_from_the_centroid():
    # n pixels in a row have the variance (n² - 1) / 12.
    x, y = 2 * (1599 / 12) ** 0.5, 2 * (399 / 12) ** 0.5
    assert prepare(block()).box == pytest.approx((40 - x, 30 - y, 40 + x, 30 + y))


def test_the_contour_of_a_block_is_its_rim():
    contour = prepare(block()).contour
    assert contour.sum() == 20 * 40 - 18 * 38
    assert not contour[21:39, 21:59].any()


def test_the_centroid_is_the_middle_of_the_box_and_back():
    ready = prepare(block())
    centroid = np.array([[39.5, 29.5]])
    assert ready.in_box(centroid)[0] == pytest.approx([0.5, 0.5])
    assert ready.from_box(ready.in_box(centroid + 7)) == pytest.approx(centroid + 7)


def test_a_line_one_pixel_high_has_a_box_with_height():
    mask = np.zeros((9, 50), bool)
    mask[4, 5:45] = True
    _, top, _, bottom = prepare(mask).box
    assert bottom - top == 4


@pytest.mark.parametrize("width", [1, 3, 9])
def test_every_pen_is_brought_to_one_width(width):
    mask = np.zeros((220, 220), np.uint8)
    mask = cv2.circle(mask, (110, 110), 90, 1, width) > 0
    skeleton = thin(mask).skeleton
    evened = one_pen(mask, skeleton)
    assert evened.sum() / skeleton.sum() == pytest.approx(PEN, rel=0.05)
    assert evened[skeleton].all()


def test_a_stroke_that_swells_still_does():
    mask = np.zeros((40, 220), bool)
    mask[17:24, 10:110] = mask[15:26, 110:210] = True
    widths = one_pen(mask, thin(mask).skeleton).sum(axis=0)
    assert widths[160] - widths[60] == 4
