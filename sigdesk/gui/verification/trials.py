"""For a practice signer: a fresh genuine signature or a skilled forgery, in one click."""

from collections import Counter
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from sigdesk.gui import practice
from sigdesk.gui.widgets import STRETCH, Button, label, row
from sigdesk.gui.workspace import Workspace
from sigdesk.signature import Kind

_TRIALS = {
    "Genuine on paper": (Kind.SCAN, False),
    "Forgery on paper": (Kind.SCAN, True),
    "Genuine by pen": (Kind.PEN, False),
    "Forgery by pen": (Kind.PEN, True),
}


class Trials(QWidget):
    """`chosen` gives a loader. Each click gives another signature."""

    chosen = Signal(object)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(accessibleName="Practice signatures")
        self._workspace = workspace
        self._used: Counter[tuple[object, ...]] = Counter()
        self.buttons = {
            title: Button(
                title,
                partial(self._next, kind, forged),
                icon="pen" if kind == Kind.PEN else "picture",
                role="quiet",
            )
            for title, (kind, forged) in _TRIALS.items()
        }
        intro = label("This signer is generated. Question a new signature:", "muted")
        self.setLayout(row(label("Synthetic", "badge"), intro, *self.buttons.values(), STRETCH))

    def _next(self, kind: Kind, forged: bool) -> None:
        if (signer := practice.number(self._workspace.signer)) is not None:
            index = self._used[signer, kind, forged] + (0 if forged else practice.KNOWN)
            self._used[signer, kind, forged] += 1
            self.chosen.emit(partial(practice.signature, signer, kind, index, forged=forged))
