import pytest

from sigdesk.casework.store import Cases
from sigdesk.library import Library


@pytest.fixture
def cases(tmp_path):
    with Library(tmp_path / "here.sigdesk") as library:
        yield Cases(library)


@pytest.fixture
def elsewhere(tmp_path):
    with Library(tmp_path / "elsewhere.sigdesk") as library:
        yield Cases(library)
