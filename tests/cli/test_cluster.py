"""`verify` on other processes prints what it prints in this one."""

import os
import signal

import joblib
import pytest
from threadpoolctl import threadpool_limits

from sigdesk.cli import options, verify
from sigdesk.formats import encode, load
from sigdesk.library import Library, audit, batch
from sigdesk.synthesis import practice_signer, write_corpus


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    """Known signatures of both kinds, and a folder in question that has a bad file in it."""
    home = tmp_path_factory.mktemp("archive")
    write_corpus(home, "pen", 1, 3, 20)
    write_corpus(home, "scan", 1, 2, 2)
    known, questioned = home / "001/genuine", home / "001/forgery"
    (questioned / "10.png").write_bytes(b"not a picture")
    (questioned / "é.inkml").write_bytes(encode(practice_signer(1).trace(9), ".inkml"))
    return questioned, known


@pytest.fixture
def judged(sigdesk, archive):
    """Verifies the folder, and gives the lines of JSON and what went to stderr."""

    def run(*more):
        questioned, known = archive
        printed = sigdesk("verify", questioned, "--known", known, "--json", *more, status=2)
        assert len(printed.out.splitlines()) == len(list(questioned.iterdir()))
        return printed.out.splitlines(), printed.err

    return run


def test_many_files_are_spread_over_local_processes(judged, monkeypatch):
    expected, said = judged()
    assert "in parallel" not in said
    monkeypatch.setattr(verify, "_WORTH_SPREADING", 10)
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "2")
    for backend in ("loky", "threading"):  # the bundle uses threads
        # A process that starts as the command has one BLAS thread; this one may have more.
        with joblib.parallel_config(backend), threadpool_limits(1):
            lines, said = judged()
        assert lines == expected and "in parallel" in said


def test_a_dask_cluster_that_loses_a_worker_midway(judged, dask_cluster, monkeypatch):
    expected, _ = judged()
    on_cluster = "--scheduler", dask_cluster.scheduler_address
    assert judged(*on_cluster)[0] == expected
    assert "_judge" in str(dask_cluster.scheduler.transition_log)

    victim, sent = dask_cluster.workers[0].pid, []

    def load_and_kill_one(path):
        sent.append(path)
        if len(sent) == len(expected) // 2:
            os.kill(victim, signal.SIGKILL)
        return load(path)

    monkeypatch.setattr(batch, "load", load_and_kill_one)
    assert judged(*on_cluster)[0] == expected
    assert dask_cluster.workers[0].pid != victim


def test_verdicts_from_workers_are_logged_like_any_other(sigdesk, archive, tmp_path, monkeypatch):
    questioned, known = archive
    odd = tmp_path / os.fsdecode(b"\xff.csv")
    odd.write_bytes((questioned / "01.csv").read_bytes())
    sigdesk("enroll", "Signer", *known.glob("*.csv"))
    for threshold in (100, 1):
        monkeypatch.setattr(verify, "_WORTH_SPREADING", threshold)
        with joblib.parallel_config("sequential"):
            sigdesk("verify", odd, "--signer", "Signer", "--json")
    with Library(tmp_path / "here.sigdesk") as library:
        here, there = (e.detail for e in audit.entries(library.db) if e.action == "verdict")
    assert here == there


def test_an_address_that_is_none_is_refused_in_one_line(sigdesk, archive):
    pytest.importorskip("distributed")
    questioned, known = archive
    printed = sigdesk("verify", questioned, "--known", known, "--scheduler", "no://where", status=2)
    assert printed.err == "sigdesk: no://where: no Dask scheduler answers at this address\n"


def test_a_scheduler_without_workers_is_refused(sigdesk, archive, monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr(options, "_PATIENCE", 1)
    questioned, known = archive
    with distributed.LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as empty:
        on_cluster = "--scheduler", empty.scheduler_address
        printed = sigdesk("verify", questioned, "--known", known, *on_cluster, status=2)
    assert "has no workers" in printed.err
