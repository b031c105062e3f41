"""Several experts, enrolled on the same known signatures."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from sigdesk.engine.profiles import expert
from sigdesk.expert import Abstain, Opinion, Template
from sigdesk.models import Models
from sigdesk.progress import Progress, silent, steps
from sigdesk.signature import Finding, InputError, Signature


class Panel:
    """An expert that cannot judge becomes a finding, and the others carry on."""

    def __init__(
        self,
        known: Sequence[Signature],
        experts: Sequence[str],
        models: Models,
        progress: Progress = silent,
    ) -> None:
        self._templates: dict[str, Template] = {}
        self._silent: dict[str, str] = {}
        for name in steps(experts, progress, "Studying the known signatures"):
            with _noting_failure(name, self._silent):
                self._templates[name] = expert(name).enroll(known, models)

    def hear(
        self, questioned: Signature, progress: Progress = silent
    ) -> tuple[dict[str, Opinion[Any]], list[Finding]]:
        """Each expert's opinion by name. Raises InputError when there is none at all."""
        opinions = {}
        reasons = dict(self._silent)
        for name in steps(list(self._templates), progress, "Comparing"):
            with _noting_failure(name, reasons):
                opinion = self._templates[name].compare(questioned)
                if not math.isfinite(opinion.score):
                    raise Abstain("its score is not a number")
                opinions[name] = opinion
        if not opinions:
            causes = "; ".join(dict.fromkeys(reasons.values()))
            raise InputError(questioned.source, f"no expert can judge it: {causes}")
        return opinions, [
            Finding("expert-silent", f"“{expert(name).title}” gave no score: {reason}.")
            for name, reason in reasons.items()
        ]


@contextmanager
def _noting_failure(name: str, reasons: dict[str, str]) -> Iterator[None]:
    try:
        yield
    except (Abstain, ArithmeticError, np.linalg.LinAlgError) as error:
        reasons[name] = str(error).rstrip(".")
