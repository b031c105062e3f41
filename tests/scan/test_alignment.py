from dataclasses import replace

import cv2
import numpy as np
import pytest

from sigdesk.scan.alignment import align
from sigdesk.scan.descriptors import Features, features
from sigdesk.synthesis import practice_signer


@pytest.fixture(scope="module")
def known():
    return features(practice_signer(1).scan(0))


def test_a_signature_is_aligned_with_itself(known):
    found = align(known, known)
    assert (found.scale, found.angle, found.shift) == (1, 0, (0, 0))
    assert found.aligned.kept.sum() == known.prepared.kept.sum()


def test_a_shift_within_the_box_is_undone(known):
    ready = known.prepared
    box = tuple(np.add(ready.box, (-10, 5, -10, 5)))
    found = align(Features(replace(ready, box=box)), known)
    assert found.shift == (-10, 5)
    points = np.array([[[50.0, 60.0]]])
    assert cv2.transform(points, found.before) == pytest.approx(points + np.array([10, -5]))
    assert cv2.transform(points, found.after) == pytest.approx(points, abs=0.01)
