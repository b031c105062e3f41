"""Other processes give the scores that this one does."""

import os
import signal

import joblib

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


def test_a_dask_cluster_that_loses_a_worker_midway(pens, command, dask_cluster):
    options = ("evaluate", pens, "--refs", 3, "--experts", "parzen", "--json")
    address, victim = dask_cluster.scheduler_address, dask_cluster.workers[0].pid
    assert command(*options, "--scheduler", address)[:2] == command(*options)[:2]

    def kill_one(done, total, label):
        if done == 1:
            os.kill(victim, signal.SIGKILL)

    with cluster(address):
        survived = scored(pens, progress=kill_one)
    assert dask_cluster.workers[0].pid != victim
    assert survived == scored(pens)
