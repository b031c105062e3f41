import numpy as np
import pytest
from pytest import approx

from sigdesk.evaluation.corpus import open_corpus
from sigdesk.models import Models
from sigdesk.pen.experts import EXPERTS
from sigdesk.pen.network import MODEL, described, inputs
from sigdesk.progress import Cancelled, silent
from sigdesk.synthesis import practice_signer, write_corpus
from sigdesk.training import pen_batches, pen_classic


@pytest.fixture(scope="module")
def writers(tmp_path_factory):
    return open_corpus(write_corpus(tmp_path_factory.mktemp("pen"), "pen", 2, 4, 2))


def prefers_the_signer(name, folder):
    signer, stranger = practice_signer(9), practice_signer(10)
    template = EXPERTS[name].enroll([signer.trace(0), signer.trace(1)], Models(folder))
    return template.compare(signer.trace(2)).score > template.compare(stranger.trace(0)).score


def test_the_ranking_holds_every_feature_once(writers, tmp_path):
    pen_classic.train(writers, tmp_path, silent)
    assert sorted(Models(tmp_path).table("pen-features")["ranking"]) == list(range(1, 101))
    assert prefers_the_signer("parzen", tmp_path)


def test_an_interrupted_training_ends_as_an_unbroken_one(writers, tmp_path, monkeypatch):
    torch = pytest.importorskip("torch")
    from sigdesk.training import pen_network

    monkeypatch.setattr(pen_network, "STEPS_PER_WRITER", 2)
    monkeypatch.setattr(pen_network, "_SAVE_EVERY", 2)
    monkeypatch.setattr(pen_batches, "_PRACTICE_SIGNERS", [1001])
    seen = []

    def interrupt_once(done, total, label):
        if "network" in label:
            seen.append(done)
            if seen == [0, 1, 2, 3]:
                raise Cancelled

    whole, resumed = tmp_path / "whole", tmp_path / "resumed"
    pen_network.train(writers, whole, silent)
    with pytest.raises(Cancelled):
        pen_network.train(writers, resumed, interrupt_once)
    pen_network.train(writers, resumed, interrupt_once)
    assert seen == [0, 1, 2, 3, 2, 3]
    weights = Models(whole).arrays(MODEL)
    for name, values in Models(resumed).arrays(MODEL).items():
        assert values == approx(weights[name], abs=1e-5)
    assert prefers_the_signer("sequence", whole)

    network, trace = pen_network.Network().eval(), practice_signer(9).trace(0)
    network.load_state_dict({name: torch.tensor(weights[name]) for name in network.state_dict()})
    _, in_torch = network([inputs(trace)[:30], inputs(trace)])
    in_numpy = described(trace, Models(whole)).features
    np.testing.assert_allclose(in_numpy, in_torch.detach(), atol=1e-4)
