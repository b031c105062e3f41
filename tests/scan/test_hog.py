import cv2
import numpy as np
import pytest

from sigdesk.scan.grids import WHOLE
from sigdesk.scan.hog import STEPS, hog, shifted
from sigdesk.scan.preprocessing import prepare


def lines(*ends):
    image = np.zeros((200, 200), np.uint8)
    for x0, y0, x1, y1 in ends:
        cv2.line(image, (x0, y0), (x1, y1), 1, 5)
    return prepare(image > 0)


def test_the_dominant_orientation_comes_first():
    steps = np.zeros((1, STEPS), np.float32)
    # 50° dominates, 90° is two bins on, and 20° lies halfway between the last two.
    steps[0, [10, 18, 4]] = 8, 3, 2
    result = shifted(steps)
    assert result.counts[0] == pytest.approx([8, 0, 3, 0, 0, 0, 0, 1, 1])
    assert list(result.angles[0]) == [50, 70, 90, 110, 130, 150, 170, 10, 30]


@pytest.mark.parametrize(
    ("ends", "across"), [((20, 99, 180, 99), 90), ((99, 20, 99, 180), 0), ((20, 20, 180, 180), 135)]
)
def test_a_line_has_its_gradient_across_it(ends, across):
    ready = lines(ends)
    result = hog(ready, WHOLE)
    assert result.dominant[0] == across
    assert result.counts.sum() == pytest.approx(ready.contour.sum())
    assert result.counts[0, 0] > 0.9 * result.counts.sum()


def test_a_quarter_turn_leaves_the_histogram_alone():
    ready = lines((20, 100, 180, 100), (60, 60, 120, 150))
    turned = prepare(np.rot90(ready.kept).copy())
    assert hog(turned, WHOLE).counts == pytest.approx(hog(ready, WHOLE).counts)
