import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from sigdesk.formats.paper import MARK, darkness, grey, grown
from sigdesk.synthesis import paperwork, practice_signer


@pytest.fixture(scope="session")
def trace():
    return practice_signer(1).trace(0)


@pytest.fixture(scope="session")
def blue():
    """A signature in blue ink with room around it."""
    scans = map(practice_signer(2).scan, range(20))
    scan = next(each for each in scans if np.ptp(each.pixels.min(axis=(0, 1))) > 70)
    return paperwork.with_margin(scan, 50)


@pytest.fixture(scope="session")
def scan(blue):
    return replace(blue, pixels=grey(blue.pixels))


@pytest.fixture(scope="session")
def saved():
    """The bytes of a picture as another program would save it."""

    def save(picture, format="PNG", **options):
        image = picture if isinstance(picture, Image.Image) else Image.fromarray(picture)
        image.save(out := io.BytesIO(), format, **{"compress_level": 1} | options)
        return out.getvalue()

    return save


@pytest.fixture(scope="session")
def likeness():
    """The share of the first picture's ink that the second keeps, and the share that is new."""

    def compare(clean, other):
        own, others = (darkness(each.pixels) > 2 * MARK for each in (clean, other))
        return grown(others, 1)[own].mean(), 1 - grown(own, 2)[others].mean()

    return compare
