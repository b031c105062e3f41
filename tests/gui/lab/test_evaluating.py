import csv

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QImage
from scipy.stats import norm

from sigdesk.evaluation.choices import Joining, Normalisation
from sigdesk.evaluation.cohort import Source
from sigdesk.evaluation.results import LOG10_LR, classes
from sigdesk.evaluation.study import Study, evaluate
from sigdesk.evaluation.trials import Label, Protocol
from sigdesk.fusion.scale import FUSED
from sigdesk.gui import theme
from sigdesk.gui.lab import outcome as outcome_module
from sigdesk.gui.lab.outcome import Outcome
from sigdesk.gui.lab.page import EVALUATE
from sigdesk.gui.lab.parts import title_of
from sigdesk.synthesis import write_corpus

PATIENCE_MS = 120_000


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    """Two files of writer 001 are in each other's folders, so there are errors to show."""
    folder = write_corpus(tmp_path_factory.mktemp("lab") / "pens", "pen", 4, 5, 3)
    first, second = folder / "001/genuine/04.csv", folder / "001/forgery/02.csv"
    genuine, forged = first.read_bytes(), second.read_bytes()
    first.write_bytes(forged)
    second.write_bytes(genuine)
    return folder


@pytest.fixture(scope="module")
def evaluation(corpus):
    study = Study(experts=("parzen", "parzen-10"), protocol=Protocol(3))
    return evaluate(Source(corpus).open(), study, threads=True)


@pytest.fixture
def outcome(workspace, qtbot, evaluation):
    widget = Outcome(workspace)
    qtbot.addWidget(widget)
    widget.resize(900, 600)
    widget.show()
    widget.show_evaluation(evaluation)
    return widget


@pytest.fixture
def lab(window, corpus, settle):
    activity = window.show_page("lab").activity(EVALUATE)
    activity.options.open_folder(corpus)
    settle()
    activity.options.references.setValue(3)
    return activity


def finish(lab, qtbot):
    qtbot.waitUntil(lambda: not lab.worker.busy, timeout=PATIENCE_MS)


def cells(table, line):
    return [table.item(line, place).text() for place in range(table.columnCount())]


def test_the_form_runs_the_study_that_it_shows(lab, qtbot, answer, evaluation):
    def tick(dialog):
        wanted = {title_of("parzen"), title_of("parzen-10")}
        for item in map(dialog.list.item, range(dialog.list.count())):
            item.setCheckState(Qt.CheckState(2 * (item.text() in wanted)))
        dialog.accept()

    answer(tick)
    lab.options.experts.click()
    assert lab.options.rule.value is Joining.SUM
    lab.run_button.click()
    finish(lab, qtbot)
    assert lab.outcome.isVisible() and lab.outcome.evaluation.figures == evaluation.figures


def test_every_field_reaches_the_study(lab):
    options = lab.options
    options.profile.choose("classic")
    options.as_shape.setChecked(True)
    options.normalisation.choose(Normalisation.TARGET)
    options.rule.choose(Joining.MAX)
    for box, value in zip(
        (options.draw, options.folds, options.questioned, options.writers),
        (7, 5, 2, 3),
        strict=True,
    ):
        box.setValue(value)
    options.random.setChecked(False)
    options.unseen.setChecked(True)
    study, source = options.study(), options.source()
    assert study.protocol == Protocol(3, 7, False, 2, True) and "hog-polar" in study.experts
    assert (study.rule, study.normalisation, study.folds) == (Joining.MAX, Normalisation.TARGET, 5)
    assert (source.most_writers, source.unseen) == (3, True)


def test_cancel_stops_the_run_and_frees_the_form(lab, qtbot):
    lab.run_button.click()
    assert lab.run_button.text() == "Cancel" and not lab.options.isEnabled()
    lab.run_button.click()
    finish(lab, qtbot)
    assert lab.outcome is None and lab.options.isEnabled() and lab.run_button.text() == "Run"


def test_a_refusal_says_why(lab, qtbot, window, settle, tmp_path):
    lab.options.references.setValue(9)
    lab.run()
    finish(lab, qtbot)
    assert "too few genuine signatures" in lab.waiting.hint.text()
    lab.options.open_folder(tmp_path)
    settle()
    assert "no writers found" in window.toast.text.text()


def test_the_table_has_each_scores_rates(outcome, evaluation):
    for against in (Label.SKILLED, Label.RANDOM):
        outcome.against.choose(against)
        rates = evaluation.figures["experts"]["parzen"][against]
        row = cells(outcome.show_tab("Error rates"), 1)
        assert row[:2] == [title_of("parzen"), f"{rates['eer_global']:.2f}"]
        assert row[4] == f"{rates['der']:.2f}"


def test_roc_and_det_points_are_rates_that_some_threshold_gives(outcome, evaluation):
    for name in (FUSED, "parzen", "parzen-10"):
        genuine, forged = classes(evaluation.trials, name, Label.SKILLED)
        cuts = np.r_[genuine, forged, np.inf][:, None]
        real = 100 * np.c_[(forged >= cuts).mean(axis=1), (genuine >= cuts).mean(axis=1)]
        x, y = outcome.show_tab("ROC").drawn[title_of(name)].getData()
        assert all(np.isclose(real, point).all(axis=1).any() for point in zip(x, y, strict=True))
        area = -np.trapezoid(y, x) / 100**2
        assert area == pytest.approx((genuine[:, None] > forged).mean())
        far, frr = outcome.show_tab("DET").drawn[title_of(name)].getData()
        assert 100 * norm.cdf([far, -frr]) == pytest.approx(np.array([x, y]), abs=0.001)


def test_tippett_and_histograms_count_the_trials(outcome, evaluation):
    outcome.score.choose("parzen")
    for side, title in enumerate(("Genuine", "Skilled forgeries")):
        ratios = classes(evaluation.trials, LOG10_LR, Label.SKILLED)[side]
        x, y = outcome.show_tab("Tippett").drawn[title].getData()
        assert set(x[1:-1]) == set(ratios)
        assert y[1::2] == pytest.approx([100 * (ratios >= at).mean() for at in x[1::2]])
        scores = classes(evaluation.trials, "parzen", Label.SKILLED)[side]
        edges, shares = outcome.show_tab("Histograms").drawn[title].getData()
        assert shares.sum() == pytest.approx(100)
        middles = (edges[1:] + edges[:-1]) / 2
        assert middles @ shares / 100 == pytest.approx(scores.mean(), abs=edges[1] - edges[0])


def test_a_click_on_a_point_opens_that_comparison(outcome, evaluation, qtbot, settle):
    chart = outcome.show_tab("Expert against expert")
    x, y = chart.drawn["Skilled forgeries"].getData()
    skilled = [trial for trial in evaluation.trials if trial.label is Label.SKILLED]
    assert [*zip(x, y, strict=True)] == [
        (t.scores["parzen"], t.scores["parzen-10"]) for t in skilled
    ]
    chart.grab()
    place = chart.mapFromScene(chart.getViewBox().mapViewToScene(QPointF(x[7], y[7])))
    qtbot.mouseClick(chart.viewport(), Qt.MouseButton.LeftButton, pos=place)
    settle()
    assert outcome.comparison.verdict.questioned.source == str(skilled[7].questioned)
    outcome.comparison.close()


def test_the_worst_errors_are_the_swapped_files_and_open(outcome, qtbot, settle):
    table = outcome.show_tab("Worst errors")
    listed = [cells(table, line)[:3] for line in range(table.rowCount())]
    assert ["Genuine, rejected", "001", "04.csv"] in listed
    assert ["Skilled forgery, accepted", "001", "02.csv"] in listed and len(listed) < 6
    place = table.visualItemRect(table.item(1, 0)).center()
    qtbot.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=place)
    settle()
    verdict, trial = outcome.comparison.verdict, table.trials[1]
    assert [each.source for each in verdict.known] == [str(path) for path in trial.known]
    assert trial.questioned.name in outcome.comparison.heading.text()
    outcome.comparison.close()


@pytest.mark.parametrize("mode", [theme.Mode.LIGHT, theme.Mode.DARK])
def test_exports(outcome, evaluation, settle, monkeypatch, tmp_path, mode):
    outcome.show_tab("Histograms")
    theme.apply(mode)
    scores, _, picture = outcome.export.choices.actions()
    for action, name in ((scores, "a.csv"), (picture, "a.png"), (picture, "a.svg")):
        monkeypatch.setattr(outcome_module, "choose_target", lambda *_, name=name: tmp_path / name)
        action.trigger()
    settle()
    with (tmp_path / "a.csv").open(encoding="utf-8-sig") as file:
        written = [float(row[FUSED]) for row in csv.DictReader(file)]
    assert written == [trial.scores[FUSED] for trial in evaluation.trials]
    assert "Skilled forgeries" in (tmp_path / "a.svg").read_text(encoding="utf-8")
    assert QImage(str(tmp_path / "a.png")).pixelColor(3, 3).name() == theme.colours().surface
