"""Which part of an evaluation the tabs show."""

from dataclasses import dataclass

from sigdesk.evaluation.results import classes
from sigdesk.evaluation.statistics import Classes
from sigdesk.evaluation.study import Evaluation
from sigdesk.evaluation.trials import Label, Trial
from sigdesk.fusion.scale import FUSED


@dataclass(frozen=True)
class Focus:
    """Genuine signatures against one kind of forgery, by one `score` or by a `pair` of them."""

    evaluation: Evaluation
    against: Label
    score: str
    pair: tuple[str, str]

    @property
    def names(self) -> list[str]:
        return [FUSED, *self.evaluation.study.experts]

    @property
    def forgeries(self) -> str:
        return f"{self.against.capitalize()} forgeries"

    def classes(self, name: str) -> Classes | None:
        both = classes(self.evaluation.trials, name, self.against)
        return both if all(map(len, both)) else None


def class_title(trial: Trial) -> str:
    return "Genuine" if trial.label is Label.GENUINE else f"{trial.label.capitalize()} forgery"
