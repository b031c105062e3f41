import json
from pathlib import Path

import joblib
import numpy as np
import pytest

from sigdesk.cli import main
from sigdesk.evaluation.corpus import Writer
from sigdesk.evaluation.trials import Label, Trial
from sigdesk.fusion.scale import Comparison
from sigdesk.synthesis import write_corpus


@pytest.fixture(autouse=True)
def in_this_process():
    """Starting worker processes would take longer than the work."""
    with joblib.parallel_config("sequential"):
        yield


@pytest.fixture(scope="session")
def pens(tmp_path_factory):
    """Four writers with 5 genuine traces and 3 forgeries each. Do not change it."""
    return write_corpus(tmp_path_factory.mktemp("corpora") / "pens", "pen", 4, 5, 3)


@pytest.fixture
def trial():
    """`trial(writer, label, left_out=, **scores)` is a trial of no real file."""
    numbers = iter(range(10**6))

    def make(writer, label, left_out=None, **scores):
        person = Writer("corpus", f"{writer:03}", (), ())
        path = Path(f"{next(numbers)}.csv")
        return Trial(person, (), path, label, Comparison.PEN, 5, scores, False, left_out or {})

    return make


@pytest.fixture
def simulated(trial):
    """Twelve writers, scored by experts that know much, nothing and a little."""
    random = np.random.default_rng(0)
    return [
        trial(
            writer,
            label,
            keen=random.normal(3 * genuine),
            blind=random.normal(50, 10),
            weak=random.normal(genuine),
        )
        for writer in range(12)
        for label, genuine in ((Label.GENUINE, 1), (Label.SKILLED, 0))
        for _ in range(15)
    ]


@pytest.fixture
def command(capsys):
    """Runs the command line. Gives the exit status, stdout (parsed, if JSON) and stderr."""

    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return ended.value.code, json.loads(out) if out.startswith("{") else out, err

    return run
