from itertools import combinations

import cv2
import numpy as np
import pytest

from benchmarks import copies as copiers
from sigdesk.formats import read
from sigdesk.scan.copies import is_copy, superimpose
from sigdesk.scan.registration import Pose
from sigdesk.signature import Scan
from sigdesk.synthesis import practice_signer


def on_white(signer, index):
    grey = cv2.cvtColor(practice_signer(signer).scan(index).pixels, cv2.COLOR_RGB2GRAY)
    return Scan(cv2.convertScaleAbs(grey, alpha=255 / np.median(grey)))


def placed(scan, degrees, scale):
    """The scan in the middle of a larger sheet, and the matrix that took it there."""
    centre = np.array(scan.pixels.shape[::-1]) / 2
    matrix = cv2.getRotationMatrix2D(centre.tolist(), degrees, scale)
    matrix[:, 2] += 700 - centre
    return Scan(cv2.warpAffine(scan.pixels, matrix, (1400, 1400), borderValue=255)), matrix


def ink_points(scan):
    return cv2.findNonZero(np.uint8(scan.pixels < 128)).reshape(-1, 1, 2).astype(float)


@pytest.mark.parametrize("copier", copiers.COPIERS, ids=lambda copier: copier.__name__)
def test_copies_are_found(copier):
    original = on_white(1, 0)
    copy = Scan(copier(original.pixels, np.random.default_rng(1)))
    assert is_copy(copy, original)
    assert is_copy(original, copy)


@pytest.mark.parametrize("signer", [1, 2, 3])
def test_nobody_signs_twice_alike(signer):
    scans = [practice_signer(signer).scan(index) for index in range(6)]
    scans.append(practice_signer(signer).forged_scan(0))
    assert not any(is_copy(*pair) for pair in combinations(scans, 2))


@pytest.mark.parametrize(("degrees", "scale"), [(0, 1), (-25, 0.6), (90, 1.5), (180, 1)])
def test_the_matrix_is_in_the_scans_own_pixels(degrees, scale):
    original = on_white(2, 0)
    copy, matrix = placed(original, degrees, scale)
    found = superimpose(original, copy)
    assert found.is_copy
    assert found.overlap > 0.97
    assert abs(cv2.transform(ink_points(original), found.matrix - matrix)).max() < 2


def test_two_honest_signatures_are_laid_over_each_other_undistorted():
    questioned, known = on_white(2, 1), on_white(2, 0)
    tilted, matrix = placed(known, 20, 1.3)
    level, found = superimpose(questioned, known), superimpose(questioned, tilted)
    assert not found.is_copy
    assert found.overlap > superimpose(on_white(3, 0), tilted).overlap
    (a, b, _), (c, d, _) = found.matrix
    assert (a, b) == pytest.approx((d, -c), abs=1e-3)
    points = ink_points(questioned)
    expected = cv2.transform(cv2.transform(points, level.matrix), matrix)
    assert abs(cv2.transform(points, found.matrix) - expected).mean() < 8


def test_a_straight_line_can_be_compared():
    line = Scan(cv2.line(np.full((60, 400), 255, np.uint8), (20, 30), (380, 30), 0, 2))
    assert is_copy(line, line)
    for pair in ((line, on_white(1, 0)), (on_white(1, 0), line)):
        found = superimpose(*pair)
        assert not found.is_copy
        assert np.isfinite(found.matrix).all()


def test_a_pose_and_its_inverse():
    pose = Pose(2j, 0.5, 3)
    assert pose(np.array([1, 1j])) == pytest.approx([3.5 + 2j, 1 - 0.5j])
    assert pose.inverse(np.array([3.5 + 2j, 1 - 0.5j])) == pytest.approx([1, 1j])


def test_real_signatures(shared):
    folder = min((shared / "corpora/scans/cedar").iterdir()) / "genuine"
    first, *others = map(read, sorted(folder.iterdir())[:8])
    assert not any(is_copy(other, first) for other in others)
    assert is_copy(Scan(copiers.cut_out(first.pixels, np.random.default_rng(0))), first)
