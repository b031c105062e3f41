import cv2
import numpy as np
import pytest

from sigdesk.scan.grids import CARTESIAN, COLUMNS, POLAR, ROWS, WHOLE, LogPolar


def holding(grid, x, y):
    counts = grid.count(grid.cells(np.array([[x, y]])), np.array([0]), 1)[:, 0]
    return [zone for zone, count in zip(grid.zones, counts, strict=True) if count]


def test_zone_counts():
    assert len(CARTESIAN.zones) == 1 + 2 * 3 + 3 * 7
    assert len(POLAR.zones) == (2 * 4 + 3 * 8) + 4 * (2 * 2 + 5 * 3)
    assert len(POLAR.origins) == 5


def test_a_corner_lies_in_one_zone_a_level_and_the_middle_in_four():
    assert [zone.level for zone in holding(CARTESIAN, 0.01, 0.01)] == [0, 1, 2]
    assert [zone.level for zone in holding(CARTESIAN, 0.45, 0.45)] == [0, *[1] * 4, *[2] * 4]


def test_ink_outside_the_box_joins_the_nearest_zones():
    assert holding(CARTESIAN, -3, 1.5) == holding(CARTESIAN, 0.01, 0.99)


def test_log_polar_coordinates_from_a_corner():
    # The centre is half the diagonal away, at 45 of 90 degrees: ring log(1 + 4/2) / log(1 + 4).
    rows, columns = LogPolar("", 1, 0).to_lattice(np.array([[0.5, 0.5]]))
    assert (rows[0], columns[0]) == pytest.approx((ROWS * np.log(3) / np.log(5), COLUMNS / 2))


def test_sectors_round_the_centre_wrap():
    above, below = (set(holding(POLAR, 0.8, y)) for y in (0.49, 0.51))
    assert any(zone.origin.name == "centre" for zone in above & below)


@pytest.mark.parametrize("grid", [CARTESIAN, POLAR])
def test_the_outline_that_is_drawn_holds_the_points_that_are_counted(grid):
    for x, y in np.random.default_rng(0).uniform(0.1, 0.9, (10, 2)):
        counted = holding(grid, x, y)
        for zone in grid.zones:
            depth = cv2.pointPolygonTest(
                np.float32(zone.outline * 1000), (x * 1000, y * 1000), True
            )
            assert abs(depth) < 5 or (depth > 0) == (zone in counted)


def test_normalised_counts_are_roots_of_frequencies():
    assert WHOLE.normalise(np.array([[9.0, 16.0]]))[0] == pytest.approx([0.6, 0.8])
    assert not CARTESIAN.normalise(np.zeros((28, 4))).any()
