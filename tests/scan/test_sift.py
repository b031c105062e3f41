import numpy as np
import pytest

from sigdesk.scan.preprocessing import Prepared
from sigdesk.scan.sift import BIN_SHAPE, BINS, Keypoints, keypoints, match, transformation_bins
from sigdesk.signature import Scan
from sigdesk.synthesis import practice_signer


def made(points, angles, descriptors):
    blank = np.zeros((100, 100), bool)
    box = Prepared(blank, blank, (0, 0, 100, 100))
    return Keypoints(box, np.array(points), np.ones(len(points)), np.array(angles), descriptors)


def test_bins_of_turns_and_shifts():
    shifts = np.array([[0, 0], [0.2, -0.2], [0.5, 0.1]])
    bins = transformation_bins(np.array([-10, 90, -45]), shifts)
    assert BINS == 128
    assert list(bins) == [0 * 16 + 1 * 4 + 1, 2 * 16 + 2 * 4 + 0, 7 * 16 + 3 * 4 + 1]


def test_clear_matches_vote_and_an_ambiguous_one_does_not():
    known = made([[10, 10], [50, 50], [80, 20]], [0, 30, 0], np.eye(3))
    descriptors = np.vstack([np.eye(3)[[1, 0, 2]], [0.5**0.5, 0.5**0.5, 0]])
    questioned = made([[52, 50], [11, 12], [80, 45], [0, 0]], [35, 355, 90, 0], descriptors)
    matches = match(questioned, known)
    assert matches.pairs.tolist() == [[0, 1], [1, 0], [2, 2]]
    assert list(matches.bins) == [5, 5, 2 * 16 + 1 * 4 + 2]
    assert matches.most_voted == 5
    assert matches.vector[5] == pytest.approx((2 / 4) ** 0.5)


def test_a_signature_votes_for_standing_still_and_for_its_own_half_turn():
    scan = practice_signer(1).scan(0)
    assert match(keypoints(scan), keypoints(scan)).most_voted == 5
    turned = match(keypoints(Scan(scan.pixels[::-1, ::-1].copy())), keypoints(scan))
    assert turned.histogram.reshape(BIN_SHAPE).sum(axis=(1, 2)).argmax() == 4
