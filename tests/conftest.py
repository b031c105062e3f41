from pathlib import Path

import pytest

SHARED = Path(__file__).parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    """Corpora and sample files that may not be redistributed, in a folder beside the checkout."""
    if not (SHARED / "corpora").is_dir():
        pytest.skip("the folder of real signatures is not beside the checkout")
    return SHARED
