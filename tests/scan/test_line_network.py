from functools import cache

import numpy as np
import pytest

from sigdesk.models import SHIPPED
from sigdesk.scan.line_network import paint, readings
from sigdesk.scan.new_experts import EXPERTS
from sigdesk.signature import Scan
from sigdesk.synthesis import alter
from sigdesk.synthesis.practice import practice_signer

hand = practice_signer(1)
scan = cache(hand.scan)


def test_painting_by_hand():
    # There and back along 3 pixels of a row, then along 2 pixels between two columns.
    placed = np.array([[1, 2], [4, 2], [6.25, 3], [6.25, 5]])
    read = np.array([[2, 0, 0], [2, 0, 0], [0, -1, 0.5], [0, -1, 0.5]])
    line, across, diagonal, *channels = paint(placed, np.array([2, 2]), read, (8, 8))
    assert line.sum() == pytest.approx(5)
    assert line[2, 1] == line[2, 4] == pytest.approx(1.5)
    assert list(line[3, 6:]) == pytest.approx([0.75, 0.25])
    assert (across[2, 1], across[3, 6]) == pytest.approx((1.5, -0.75))
    assert not diagonal.round(5).any()
    assert [channel.sum() for channel in channels] == pytest.approx([6, -2, 1])


def test_a_paler_ink_reads_the_same():
    pale = Scan(np.uint8(255 - 0.6 * (255 - scan(0).pixels)))
    spreads = (readings(each).std(axis=0) for each in (pale, scan(0)))
    assert next(spreads) == pytest.approx(next(spreads), rel=0.15)
    assert readings(pale)[:, :2].mean(axis=0) == pytest.approx(0, abs=1e-3)


@pytest.mark.parametrize("width", [1, 1.5, 2.4])
def test_under_any_pen_the_signer_scores_above_the_forger(width):
    template = EXPERTS["line-network"].enroll([scan(index) for index in range(4)], SHIPPED)
    genuine, forged = (
        [template.compare(alter.change_pen(draw(index), width)).score for index in (5, 6)]
        for draw in (scan, hand.forged_scan)
    )
    assert min(genuine) > max(forged)
