from dataclasses import replace
from importlib import import_module

import numpy as np
import pytest

import sigdesk
from sigdesk.evaluation import provenance
from sigdesk.evaluation.corpus import open_corpus, split
from sigdesk.models import SHIPPED, Models
from sigdesk.progress import Cancelled, silent
from sigdesk.synthesis.practice import practice_signer, write_corpus
from sigdesk.training import pipeline


@pytest.fixture(autouse=True)
def one_process():
    from joblib import parallel_config

    with parallel_config("sequential"):
        yield


@pytest.mark.parametrize(("kind", "make"), [("scan", "scan"), ("pen", "trace")])
def test_models_trained_on_a_small_corpus_verify(kind, make, tmp_path):
    corpus, out = write_corpus(tmp_path / "corpus", kind, 6, 5, 3), tmp_path / "models"
    steps = [f"{kind}_classic", f"fusion_{kind}"]
    assert pipeline.train([corpus], out, silent, only=steps) == steps

    models, writers = Models(out), open_corpus(corpus)
    assert models.version != SHIPPED.version
    assert set(provenance.unseen(writers, models)) == set(split([writers]).test)
    own, other = (getattr(practice_signer(number), make) for number in (20, 21))
    for profile in ("default", "classic"):
        signer = sigdesk.enroll(map(own, range(3)), profile, models=models)
        assert signer.verify(own(4)).score > signer.verify(other(0)).score


def test_a_corpus_too_small_to_calibrate_is_refused(tmp_path):
    corpus = write_corpus(tmp_path / "corpus", "pen", 2, 3, 1)
    with pytest.raises(sigdesk.InputError, match="at least 4 writers"):
        pipeline.train([corpus], tmp_path / "models", silent)


@pytest.mark.parametrize(
    ("step", "brightest", "width"), [("scan_network", 255, 96), ("scan_line_network", 1, 48)]
)
def test_an_interrupted_network_ends_as_an_unbroken_one(
    tmp_path, monkeypatch, step, brightest, width
):
    pytest.importorskip("timm", reason="training a network needs the train extra")
    from sigdesk.training import scan_matching, scan_network

    monkeypatch.setattr(scan_matching, "_SAVE_EVERY", 1)
    monkeypatch.setattr(scan_network.Network.__init__, "__defaults__", (False,))
    plan = replace(import_module(f"sigdesk.training.{step}").PLAN, steps_per_writer=1)
    writers = open_corpus(write_corpus(tmp_path / "corpus", "scan", 2, 2, 1))

    def interrupt(done, total, label):
        if done and "network" in label:
            raise Cancelled

    with pytest.raises(Cancelled):
        scan_matching.train(plan, writers, tmp_path / "resumed", interrupt)
    canvas = brightest * np.random.default_rng(0).random((1, plan.channels, 112, 224), np.float32)
    features = []
    for out in (tmp_path / "resumed", tmp_path / "unbroken"):
        scan_matching.train(plan, writers, out, silent)
        features.append(Models(out).run(plan.model, canvas)[0])
    assert features[0].shape == SHIPPED.run(plan.model, canvas)[0].shape == (1, width, 14, 28)
    np.testing.assert_allclose(*features, atol=1e-5)


def test_the_shipped_resources_stay_under_30_mb():
    assert sum(path.stat().st_size for path in SHIPPED.folder.parent.rglob("*.*")) < 30e6
