from pathlib import Path

import pytest

SHARED = Path(__file__).parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    """Corpora and sample files that may not be redistributed, in a folder beside the checkout."""
    if not (SHARED / "corpora").is_dir():
        pytest.skip("the folder of real signatures is not beside the checkout")
    return SHARED


@pytest.fixture
def dask_cluster():
    """A real scheduler on loopback, with two worker processes. One that dies is started again."""
    distributed = pytest.importorskip("distributed")
    local = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with distributed.LocalCluster(n_workers=2, **local) as cluster:
        yield cluster
