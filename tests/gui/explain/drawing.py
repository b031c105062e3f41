"""Reading what a picture drew."""

import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor

from sigdesk.gui.explain.colours import Graded
from sigdesk.gui.explain.figure import Choices
from sigdesk.signature import HOVER

KNOWN = 2  # not the first, so that a picture which ignores the choice is caught


def draw(module, verdict, **picks):
    """The figure, with known signature KNOWN. A number picks the option at that index."""
    picks, chosen = {"Known": KNOWN} | picks, {}
    for name, option in [*picks.items(), ("", "")]:
        choices = Choices(chosen)
        figure = module.picture(verdict, choices)
        name = name.replace("_", " ")
        if options := {choice.name: choice.options for choice in choices.asked}.get(name):
            chosen[name] = options[option] if isinstance(option, int) else option
            assert chosen[name] in options
        else:
            assert name in ("", "Known")
    return figure


def labelled(panel, label):
    (mark,) = (mark for mark in panel.marks if mark.label == label)
    return mark


def graded(panel):
    (mark,) = (mark for mark in panel.marks if isinstance(mark.colour, Graded))
    return mark


def of_type(panel, kind):
    return [mark for mark in panel.marks if isinstance(mark, kind)]


def heights(shapes):
    """Of columns."""
    return [corners[2, 1] for corners in shapes.polygons]


def lengths(panel, kind):
    """Of the bars of a chart of rows, by row."""
    bars = (corners for mark in of_type(panel, kind) for corners in mark.polygons)
    return {round(corners[:4, 1].mean()): corners[2, 0] for corners in bars}


def pen_down(motion):
    """Which samples start a segment: those on the paper, but each stroke's last."""
    return np.flatnonzero((np.diff(motion.stroke) == 0) & (motion.stroke[1:] != HOVER))


def on_screen(view, panel, point):
    x, y = view.canvas.arranged().panels[panel].projection(np.array(point, float))
    return QPoint(int(x), int(y))


def colour_at(view, panel, point):
    return view.canvas.grab().toImage().pixelColor(on_screen(view, panel, point))


def alike(first, second, within=12):
    return np.allclose(QColor(first).getRgb(), QColor(second).getRgb(), atol=within)
