from dataclasses import replace

import numpy as np
import pytest

from sigdesk.evaluation.corpus import open_corpus
from sigdesk.models import SHIPPED, Models
from sigdesk.progress import silent
from sigdesk.scan.descriptors import MODEL, VARIANTS
from sigdesk.scan.experts import EXPERTS
from sigdesk.signature import InputError
from sigdesk.synthesis import practice_signer, write_corpus
from sigdesk.training.scan_classic import train


@pytest.fixture(scope="module")
def writers(tmp_path_factory):
    return open_corpus(write_corpus(tmp_path_factory.mktemp("corpus"), "scan", 3, 3, 1))


def scores(models, questioned):
    known = [practice_signer(9).scan(index) for index in range(3)]
    templates = [expert.enroll(known, models) for expert in EXPERTS.values()]
    return np.array([[each.compare(scan).score for each in templates] for scan in questioned])


def test_a_tiny_corpus_trains_every_expert(writers, tmp_path):
    train(writers, tmp_path, silent)
    for name in (MODEL, VARIANTS):
        assert Models(tmp_path).arrays(name).keys() == SHIPPED.arrays(name).keys()
    own, other = scores(Models(tmp_path), [practice_signer(n).scan(5) for n in (9, 8)])
    assert np.mean(own > other) > 0.8


def test_two_writers_without_forgeries_are_enough_and_training_repeats(writers, tmp_path):
    least = [replace(each, genuine=each.genuine[:2], forgeries=()) for each in writers[:2]]
    for run in ("first", "second"):
        train(least, tmp_path / run, silent)
    assert Models(tmp_path / "first").version == Models(tmp_path / "second").version
    assert np.isfinite(scores(Models(tmp_path / "first"), [practice_signer(9).scan(5)])).all()


def test_one_writer_is_refused(writers, tmp_path):
    with pytest.raises(InputError, match="two writers"):
        train(writers[:1], tmp_path, silent)
    assert not list(tmp_path.iterdir())
