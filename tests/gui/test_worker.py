import gc
import threading

import pytest

from sigdesk.gui.warmup import Collector
from sigdesk.gui.worker import Latest
from sigdesk.signature import InputError


def endless(started):
    def work(progress):
        started.set()
        while not threading.Event().wait(0.002):
            progress(1, 2, "Still at it")

    return work


def test_work_runs_off_the_gui_thread_and_reports_back_on_it(workspace, settle):
    seen = []
    workspace.worker.start(
        "Working",
        lambda _: threading.current_thread(),
        lambda thread: seen.extend((thread, threading.current_thread())),
    )
    settle()
    assert seen[0] is not seen[1] is threading.main_thread()


def test_the_status_bar_shows_progress_and_cancels(window, workspace, settle, progressed):
    calls, page = [], window.pages["verify"]
    before = page.geometry()
    job = endless(threading.Event())
    workspace.worker.start("Working", job, calls.append, ended=lambda: calls.append("ended"))
    progressed(workspace.worker, 1)
    assert window.status.cancel.isVisible()
    assert page.geometry() == before, "the pad would move under the pen"
    window.status.cancel.click()
    settle()
    assert calls == ["ended"]
    assert not window.status.cancel.isVisible()


def test_closing_the_window_mid_job_stops_it_and_calls_nothing(window, workspace, qtbot):
    calls, workers = [], (workspace.worker, workspace.reader, workspace.reader.aside)
    for worker in workers:
        started = threading.Event()
        worker.start("Working", endless(started), calls.append, ended=lambda: calls.append(0))
        worker.start("Queued", calls.append, calls.append)
        assert started.wait(30)
    window.close()
    qtbot.wait(20)
    assert calls == []
    assert not [thread for thread in threading.enumerate() if "sigdesk" in thread.name]


def test_only_the_latest_result_is_delivered(workspace, settle):
    results, latest, ran = [], Latest(workspace), threading.Event()
    latest.replace(workspace.worker.start("First", lambda _: ran.set(), results.append))
    assert ran.wait(30)
    latest.replace(workspace.worker.start("Second", lambda _: 2, results.append))
    settle()
    assert results == [2]


def test_bad_input_becomes_a_message(window, workspace, settle):
    def work(_):
        raise InputError("<b>a.png</b>", "it is blank")

    workspace.worker.start("Working", work, pytest.fail)
    settle()
    assert window.toast.isVisible()
    assert window.toast.text.text() == "<b>a.png</b>: it is blank"


def test_garbage_that_a_worker_makes_is_collected_on_the_gui_thread(workspace, qtbot):
    class Knot:
        def __init__(self):
            self.end = self

        def __del__(self):
            threads.add(threading.current_thread())

    def litter(_):
        for _ in range(10_000):
            Knot()

    threads = set()
    gc.enable()
    collector = Collector(workspace)
    with qtbot.waitSignal(collector.timeout):
        pass
    workspace.worker.start("Littering", litter, id)
    qtbot.waitUntil(lambda: bool(threads), timeout=30_000)
    collector.stop()
    gc.unfreeze()
    assert threads == {threading.main_thread()}
