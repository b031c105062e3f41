"""Other processes give the scores that this one does."""

import os
import signal

import joblib
import pytest

from sigdesk.cli.options import cluster
from sigdesk.evaluation.corpus import open_corpus
from sigdesk.evaluation.trials import Protocol, run_trials

PROTOCOL = Protocol(3)


def scored(pens, **options):
    return run_trials(open_corpus(pens), [PROTOCOL], ["parzen"], **options)


def test_two_local_processes(pens, monkeypatch):
    expected = scored(pens)
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "2")
    with joblib.parallel_config("loky"):
        assert scored(pens) == expected


def test_a_dask_cluster_that_loses_a_worker_midway(pens, command):
    distributed = pytest.importorskip("distributed")
    options = ("evaluate", pens, "--refs", 3, "--experts", "parzen", "--json")
    local = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with distributed.LocalCluster(n_workers=2, **local) as workers:
        assert (
            command(*options, "--scheduler", workers.scheduler_address)[:2] == command(*options)[:2]
        )
        victim = workers.workers[0].pid

        def kill_one(done, total, label):
            if done == 1:
                os.kill(victim, signal.SIGKILL)

        with cluster(workers.scheduler_address):
            survived = scored(pens, progress=kill_one)
        assert workers.workers[0].pid != victim
    assert survived == scored(pens)
