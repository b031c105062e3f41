import numpy as np
import pytest

from sigdesk.scan.lbp import CODES, GROUPS, SELECTIONS, Patterns, halves, lbp
from sigdesk.scan.preprocessing import prepare


def test_codes_round_one_pixel():
    # The pixel below and to the right sees the dot at its top left, which is bit 0.
    dot = np.pad(np.ones((1, 1), np.uint8), 1)
    assert GROUPS[0].codes(dot).tolist() == [[16, 32, 64], [8, 0, 128], [4, 2, 1]]


@pytest.mark.parametrize("distance", [1, 2, 3])
def test_the_groups_share_out_their_ring(distance):
    offsets = np.vstack([group.offsets for group in GROUPS if group.distance == distance])
    assert len(np.unique(offsets, axis=0)) == len(offsets) == 8 * distance
    assert (abs(offsets).max(axis=1) == distance).all()


@pytest.mark.parametrize("group", GROUPS, ids=lambda group: group.name)
def test_a_glyph_has_its_own_code(group):
    picture = np.uint8(group.glyph(0b10010110) == 1)
    assert group.codes(picture)[group.distance, group.distance] == 0b10010110


def test_counts_round_a_block():
    mask = np.pad(np.ones((4, 10), bool), 6)
    result = lbp(prepare(mask))
    whole = result.counts[0, 0]
    assert whole[255] == 2 * 8
    assert whole[0b01110000] == 8  # above the top edge, with three pixels of ink below
    assert whole.sum() == 6 * 12
    assert result.frequencies[0, 255] == pytest.approx(16 / 72)
    assert np.array_equal(result.code_map(4), GROUPS[4].codes(np.uint8(mask)))


def test_lbp_1_counts_sides_and_diagonals_apart():
    counts = np.zeros((1, CODES))
    counts[0, [0b10101010, 0b00000011]] = 5, 2  # the four sides; the top left and the top
    sides, diagonals = halves(counts).reshape(2, 16)
    assert (sides[15], sides[1], sides.sum()) == (5, 2, 7)
    assert (diagonals[0], diagonals[1], diagonals.sum()) == (5, 2, 7)


def test_patterns_rank_by_the_size_of_their_frequency_difference():
    codes = np.arange(CODES)
    genuine = np.where(codes < 200, 1 / 200, 0)[None]
    forged = np.where(codes < 200, 1 / 200 + (-1) ** codes * codes * 1e-6, 0)[None]
    best, following, least = (Patterns(genuine, forged).chosen(0, name) for name in SELECTIONS)
    assert list(best) == list(range(199, 167, -1))
    assert list(following) == list(range(167, 135, -1))
    assert list(least) == list(range(31, -1, -1))  # not the 56 that never occur
