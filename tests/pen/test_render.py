import numpy as np
import pytest

from sigdesk import InputError, Trace
from sigdesk.pen.render import frame, render
from sigdesk.signature import HOVER
from sigdesk.synthesis import practice_signer


def level(stroke, pressure=None):
    x = np.arange(len(stroke), dtype=float)
    return Trace(x, x * 0, np.array(stroke), pressure=pressure, units_per_mm=1)


def width_at(scan, column):
    return (255 - scan.pixels[:, column]).sum() / 255


def test_ink_lies_under_every_point_on_the_paper():
    trace = practice_signer(1).trace(0)
    x, y = frame(trace).to_pixels(np.c_[trace.x, trace.y][trace.down]).round().astype(int).T
    assert render(trace).pixels[y, x].max() < 128


def test_hover_leaves_no_ink_and_the_pen_has_its_width():
    scan = render(level([0] * 10 + [HOVER] * 10 + [1] * 11), pen_width=6)
    assert width_at(scan, 324) == 0
    assert width_at(scan, 100) == pytest.approx(6, abs=0.5)
    assert scan.dpi == pytest.approx(20 * 25.4)


def test_pressure_widens_the_line_unless_told_not_to():
    trace = level([0] * 31, np.linspace(0.1, 1, 31))
    assert width_at(render(trace), 550) > 1.5 * width_at(render(trace), 80)
    even = render(trace, follow_pressure=False)
    assert width_at(even, 550) == width_at(even, 80)


def test_a_lone_point_leaves_a_dot_in_the_inks_colour():
    pixels = render(level([0, 0, HOVER, 1]), ink=(0, 0, 200)).pixels
    assert pixels[24, 624].tolist() == [0, 0, 200]


def test_nothing_to_draw_is_refused():
    with pytest.raises(InputError, match="no stroke"):
        render(level([HOVER] * 4))
