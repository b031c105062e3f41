"""The two papers' experiments on any corpus. docs/papers.md shows the results."""

from sigdesk.evaluation.cohort import Cohort
from sigdesk.evaluation.papers import pen, scan
from sigdesk.evaluation.table import Table
from sigdesk.fusion.scale import Comparison
from sigdesk.models import SHIPPED, Models
from sigdesk.progress import Progress, silent


def reproduce(
    cohort: Cohort, models: Models = SHIPPED, progress: Progress = silent
) -> tuple[list[Table], tuple[str, ...]]:
    """The tables of the paper on this kind of signature, and what could not be judged."""
    paper = pen if cohort.comparison is Comparison.PEN else scan
    return paper.reproduce(cohort, models, progress)
