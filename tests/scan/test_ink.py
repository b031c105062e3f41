import cv2
import numpy as np
import pytest

from sigdesk.scan import canvas
from sigdesk.scan.centreline import centreline, thin
from sigdesk.scan.ink import ink
from sigdesk.signature import InputError, Scan


def wave(width=3, tone=30, paper=255, margin=30):
    x = np.linspace(0, 400, 400)
    pixels = np.full((120 + 2 * margin, 400 + 2 * margin), paper, np.uint8)
    points = np.c_[x, 60 + 55 * np.sin(x / 22)] + margin
    return cv2.polylines(pixels, [np.int32(points)], False, tone, width, cv2.LINE_AA)


def test_ink_maps_back_onto_the_scan():
    scan = Scan(wave())
    columns, rows = np.rint(ink(scan).to_scan(centreline(scan).points)).astype(int).T
    assert (scan.pixels[rows, columns] < 128).mean() > 0.99


@pytest.mark.parametrize(
    "pixels",
    [
        wave(tone=170, paper=235),
        wave(margin=300),
        cv2.resize(wave(), None, fx=2, fy=2),
        np.uint8(wave() * np.linspace(0.5, 1, 460)),
    ],
    ids=["faint on grey", "wide margins", "twice the resolution", "shadow"],
)
def test_the_mask_does_not_depend_on_the_scanning(pixels):
    found, usual = ink(Scan(pixels)), ink(Scan(wave()))
    assert found.mask.shape == pytest.approx(usual.mask.shape, abs=5)
    assert found.stroke_width == pytest.approx(usual.stroke_width, rel=0.2)


def test_a_tight_crop_that_is_mostly_ink_is_read():
    pixels = np.full((90, 400), 255, np.uint8)
    for x in range(0, 400, 22):
        cv2.line(pixels, (x, 0), (x + 20, 90), 40, 12, cv2.LINE_AA)
    assert (pixels < 128).mean() > 0.5
    assert ink(Scan(pixels)).mask.any()


def test_distant_dust_is_left_out():
    dusty = cv2.circle(wave(margin=200), (10, 10), 2, 0, -1)
    assert ink(Scan(dusty)).mask.shape == ink(Scan(wave(margin=200))).mask.shape


@pytest.mark.parametrize(("radius", "cause"), [(0, "blank"), (3, "a dot"), (14, "a blot")])
def test_what_is_no_signature_is_refused(radius, cause):
    pixels = np.random.default_rng(0).integers(244, 252, (200, 300), dtype=np.uint8)
    if radius:
        cv2.circle(pixels, (100, 100), radius, 0, -1)
    with pytest.raises(InputError, match=cause):
        ink(Scan(pixels))


def test_a_bar_thins_to_its_middle_row():
    bar = np.pad(np.ones((5, 20), bool), 2)
    rows, columns = np.nonzero(thin(bar).skeleton)
    assert set(rows) == {4}
    assert list(columns) == list(range(4, 20))


def test_thinning_keeps_a_loop_closed():
    ring = cv2.circle(np.zeros((60, 60), np.uint8), (30, 30), 20, 1, 7).astype(bool)
    paper = (~thin(ring).skeleton).astype(np.uint8)
    assert cv2.connectedComponents(paper, connectivity=4)[0] - 1 == 2


def test_a_far_stroke_stays_on_the_canvas():
    points = np.float32([*np.random.default_rng(0).normal(0, 10, (500, 2)), (900, -400)])
    placed = canvas.place(points, (80, 320))
    assert (placed >= -0.5).all()
    assert (placed <= (319.5, 79.5)).all()
