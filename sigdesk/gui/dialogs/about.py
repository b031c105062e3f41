"""The About box."""

from importlib.metadata import version

from PySide6.QtCore import qVersion
from PySide6.QtWidgets import QWidget

from sigdesk.gui.dialogs.base import Dialog
from sigdesk.gui.widgets import GAP, Glyph, label, row
from sigdesk.models import SHIPPED


def show(parent: QWidget) -> None:
    text = (
        "Tells whether a handwritten signature is the signer's own, and shows why. It supports an"
        " examiner's opinion and does not replace it. Nothing leaves this computer."
    )
    facts = f"Version {version('sigdesk')}\nModels {SHIPPED.version}\nBuilt with Qt {qVersion()}"
    Dialog(
        parent,
        "About sigdesk",
        text,
        row(Glyph("sigdesk", size=64), label(facts), gap=GAP),
        ok="Close",
        cancel="",
    ).ask()
