import csv
import json
import shutil
from collections import Counter

import pytest

from sigdesk.engine.profiles import profile
from sigdesk.evaluation import cohort
from sigdesk.evaluation.corpus import open_corpus
from sigdesk.evaluation.metrics import eer
from sigdesk.models import SHIPPED
from sigdesk.synthesis import write_corpus

QUICK = ("--refs", 3, "--experts", "parzen,parzen-10")


def rows_of(path):
    with path.open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def test_json_has_each_rate_within_its_interval(command, pens):
    status, figures, err = command("evaluate", pens, "--refs", 3, "--json")
    assert status == 0 and "Scoring writers" in err
    assert figures["trials"] == {"genuine": 8, "skilled": 12, "random": 12}
    assert tuple(figures["experts"]) == profile("default").pen
    for entry in (figures, *figures["experts"].values()):
        for rates in (entry["skilled"], entry["random"]):
            for name in ("eer_global", "eer_per_writer"):
                low, high = rates[f"{name}_ci"]
                assert low <= rates[name] < high
    assert figures["skilled"]["eer_global"] < 30 and figures["cllr"] < 1
    assert (figures["rule"], figures["fitted_writers"], figures["notes"]) == ("shipped", 0, [])


def test_exported_scores_and_curves_give_the_printed_figures(command, pens, tmp_path):
    scores, curves = tmp_path / "scores.csv", tmp_path / "curves.csv"
    options = ("--refs", 1, "--folds", 2, "--scores", scores, "--curves", curves, "--json")
    _, figures, _ = command("evaluate", pens, *QUICK, *options)
    rows = rows_of(scores)
    assert Counter(row["fold"] for row in rows) == {"0": 40, "1": 40, "2": 40}
    assert (rows[0]["questioned"], rows[0]["known"]) == ("001/genuine/02.csv", "01.csv")

    def column(fold, label):
        return [float(r["parzen-10"]) for r in rows if (r["fold"], r["label"]) == (fold, label)]

    rates = figures["experts"]["parzen-10"]["skilled"]
    expected = [eer(column(fold, "genuine"), column(fold, "skilled")) for fold in "012"]
    assert [rates["eer_global"], *rates["folds"]["eer_global"]] == expected
    points = [
        r for r in rows_of(curves) if (r["score"], r["forgeries"]) == ("parzen-10", "skilled")
    ]
    assert min(float(r["far"]) + float(r["frr"]) for r in points) / 2 == rates["der"]


@pytest.mark.parametrize(
    "options", [("--rule", "max", "--no-random"), ("--rule", "per-signer", "--normalise", "both")]
)
def test_other_rules_part_practice_forgeries(command, pens, options):
    _, figures, _ = command("evaluate", pens, *QUICK, *options, "--json")
    assert figures["rule"] == options[1] and figures["skilled"]["eer_global"] < 30


def test_fitted_writers_are_named_and_can_be_left_out(command, pens, tmp_path):
    models = shutil.copytree(SHIPPED.folder, tmp_path / "models")
    (models / "writers.json").write_text(json.dumps({"x": [open_corpus(pens)[1].fingerprint]}))
    _, text, _ = command("evaluate", pens, *QUICK, "--models", models)
    assert "fitted on 1 of these 4 writers" in text and "| parzen-10 |" in text
    _, text, _ = command("evaluate", pens, *QUICK, "--models", models, "--unseen")
    assert text.startswith("Writers: 3") and "fitted" not in text


def test_a_corpus_without_forgeries_gives_random_rates_only(command, tmp_path):
    write_corpus(tmp_path, "pen", 3, 4, 0)
    _, figures, _ = command("evaluate", tmp_path, *QUICK, "--rule", "coarse", "--json")
    assert figures["skilled"]["eer_global"] is figures["cllr"] is None
    assert figures["random"]["eer_global"] < 30


def test_practice_signers_need_no_folder(command, monkeypatch):
    monkeypatch.setattr(cohort, "PRACTICE_WRITERS", 2)
    monkeypatch.setattr(cohort, "PRACTICE_GENUINE", 4)
    _, text, _ = command("evaluate", "--practice", "pen", *QUICK, "--questioned", 2)
    assert "2 genuine, 4 skilled" in text and "synthetic" in text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--practice", "pen"), "either a corpus folder or --practice"),
        (("--experts", "hog-polar"), "hog-polar: no such pen expert; choose from"),
        (("--experts", "parzen-10", "--rule", "shipped"), "only the profile's experts"),
        (("--refs", 5), "too few genuine signatures for 5 references"),
        (("--refs", 1, "--normalise", "target"), "at least two references"),
        (("--rule", "per-signer", "--no-random"), "needs the random forgeries"),
        (("--folds", 1), "two or more"),
        (("--scores", "no/such/folder.csv"), "no such folder"),
    ],
)
def test_what_cannot_work_is_refused_in_a_line(command, pens, options, cause):
    status, out, err = command("evaluate", pens, *options)
    assert (status, out) == (2, "") and cause in err.splitlines()[-1]


@pytest.mark.parametrize(("kind", "count", "expert"), [("pen", 7, "parzen"), ("scan", 9, "lbp-1")])
def test_the_papers_tables_are_filled_and_agree_with_evaluate(
    command, tmp_path, kind, count, expert
):
    write_corpus(tmp_path, kind, 2, 11, 2)
    status, found, _ = command("tables", tmp_path, "--json")
    assert status == 0 and len(found["tables"]) == count
    second = next(table for table in found["tables"] if table["title"].startswith("Table 2"))
    assert not any("–" in cell for row in second["rows"] for cell in row)
    options = ("--experts", expert, "--profile", "classic", "--no-random", "--json")
    rate = command("evaluate", tmp_path, *options)[1]["skilled"]["eer_global"]
    row = next(row for row in second["rows"] if row[0] == expert)
    assert {"pen": f"{rate:.2f} (6.89)", "scan": f"{rate:.2f} (16.94)"}[kind] in row


def test_tables_refuse_a_corpus_that_is_too_small(command, pens):
    status, _, err = command("tables", pens)
    assert status == 2 and "need 11 genuine signatures" in err
