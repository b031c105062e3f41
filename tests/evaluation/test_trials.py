import shutil
from collections import Counter

import pytest

import sigdesk
from sigdesk.engine.profiles import profile
from sigdesk.evaluation import results, trials
from sigdesk.evaluation.corpus import open_corpus
from sigdesk.evaluation.trials import Label, Protocol, run_trials
from sigdesk.formats import encode
from sigdesk.fusion.scale import FUSED
from sigdesk.pen import global_features
from sigdesk.progress import Cancelled
from sigdesk.synthesis import practice_signer

FIRST, DRAWN = Protocol(3), Protocol(3, draw=1)


def test_the_protocol_assigns_each_file_its_part(pens):
    writers = open_corpus(pens)
    run = run_trials(writers, [FIRST, DRAWN], ["parzen"])
    own = [trial for trial in run.trials[FIRST] if trial.writer == writers[0]]
    assert {trial.known for trial in own} == {writers[0].genuine[:3]}
    assert [(trial.questioned, trial.label) for trial in own] == [
        *((path, Label.GENUINE) for path in writers[0].genuine[3:]),
        *((path, Label.SKILLED) for path in writers[0].forgeries),
        *((other.genuine[-1], Label.RANDOM) for other in writers[1:]),
    ]
    assert {t.known for t in run.trials[DRAWN]} != {t.known for t in run.trials[FIRST]}
    assert not any(trial.questioned in trial.known for trial in run.trials[DRAWN])


def test_each_file_is_read_and_measured_once_for_all_protocols_and_experts(pens, monkeypatch):
    reads, measured = Counter(), Counter()
    kinematics = global_features.Kinematics
    monkeypatch.setattr(trials, "read", lambda path: reads.update([path]) or sigdesk.read(path))
    monkeypatch.setattr(
        global_features, "Kinematics", lambda t: measured.update([t.source]) or kinematics(t)
    )
    run_trials(open_corpus(pens), [FIRST, DRAWN], ["parzen", "parzen-10"])
    assert list(reads.values()) == list(measured.values()) == [1] * 32


def test_a_trial_has_the_very_scores_of_a_verdict(pens):
    chosen = profile("default")
    run = run_trials(open_corpus(pens)[:1], [FIRST], chosen.pen, profile=chosen)
    trial = results.fused(run.trials[FIRST], "default")[-1]
    verdict = sigdesk.enroll(map(sigdesk.read, trial.known)).verify(sigdesk.read(trial.questioned))
    expected = {**verdict.experts, FUSED: verdict.score, results.LOG10_LR: verdict.log10_lr}
    assert trial.scores == pytest.approx(expected)


def test_left_out_scores_come_from_the_other_references(pens):
    writer, protocol = open_corpus(pens)[0], Protocol(3, left_out=True)
    left_out = run_trials([writer], [protocol, Protocol(2)], ["parzen"]).trials
    assert len(own := left_out[protocol][0].left_out["parzen"]) == 3
    assert own[2] == left_out[Protocol(2)][0].scores["parzen"]


def test_bad_files_and_writers_are_skipped_by_name(pens, tmp_path):
    folder = shutil.copytree(pens, tmp_path / "damaged")
    (folder / "001/forgery/01.csv").write_text("")
    (folder / "002/genuine/05.csv").unlink()
    (folder / "002/genuine/04.csv").unlink()
    (folder / "003/genuine/00.png").write_bytes(encode(practice_signer(3).scan(0), ".png"))
    run = run_trials(open_corpus(folder), [FIRST], ["parzen"])
    assert {trial.writer.name for trial in run.trials[FIRST]} == {"001", "004"}
    causes = ("01.csv: the file is empty", "002: too few genuine", "00.png: not the same kind")
    assert all(cause in line for cause, line in zip(causes, run.skipped, strict=True))


def test_threads_give_the_same_scores_and_stop_within_a_writer(pens):
    writers = open_corpus(pens)
    assert run_trials(writers, [FIRST], ["parzen"], threads=True) == run_trials(
        writers, [FIRST], ["parzen"]
    )
    reports = []

    def cancel_soon(done, total, label):
        reports.append(done)
        if len(reports) > 2:
            raise Cancelled

    with pytest.raises(Cancelled):
        run_trials(writers, [FIRST], ["parzen"], progress=cancel_soon, threads=True)
    assert set(reports) == {0}
