"""How the line was laid down: tremor, blunt ends and heavy patches."""

from sigdesk.engine.verdict import Verdict
from sigdesk.gui import theme
from sigdesk.gui.explain import measures
from sigdesk.gui.explain.colours import ALERT, HEAT, Graded, Ramp
from sigdesk.gui.explain.figure import Choices, Figure, Split, first
from sigdesk.gui.explain.marks import Dots, Mark
from sigdesk.gui.explain.sheets import graded_centreline, ink_sheet, scans, titles
from sigdesk.scan.line_quality import Line, LineExplanation

_TREMOR = Ramp("Tremor", HEAT, 0.05, 0.4, ("smooth", "shaky"))
_BLUNTNESS = Ramp("End of a stroke", HEAT, 0.5, 1.1, ("tapered", "blunt"))


def picture(verdict: Verdict, choices: Choices) -> Figure:
    explanation = first(verdict, LineExplanation)
    marks_of, caption = choices.one(
        "Quality",
        {
            "Tremor": (
                _tremor,
                "A slowly drawn line strays from a smooth course, and shows dark; corners, ends"
                " and crossings are not measured.",
            ),
            "Ends of strokes": (
                _ends,
                "A pen that flies in and out leaves tapered ends, and one that is set down and"
                " stopped leaves blunt ones, which show dark.",
            ),
            "Patching": (
                _patches,
                "Marked are the places where a lone stroke is far heavier than elsewhere, as when"
                " the pen rested or went over it again.",
            ),
        },
    )
    known = choices.known(verdict)
    lines = explanation.questioned, explanation.known[known]
    pair = [
        ink_sheet(title, scan, *marks_of(line))
        for title, scan, line in zip(
            titles(verdict, known), scans(verdict, known), lines, strict=True
        )
    ]
    chart = measures.chart(explanation.measures)
    return Figure(caption, Split([Split(pair), chart], measures.SHARES, across=False))


def _tremor(line: Line) -> list[Mark]:
    return [graded_centreline(line.points, _TREMOR, line.tremor)]


def _ends(line: Line) -> list[Mark]:
    return [
        Dots(line.ends, 11, colour=Graded(_BLUNTNESS, line.bluntness)),
        Dots(line.ends, 11, "ring", colour=theme.INK),
    ]


def _patches(line: Line) -> list[Mark]:
    return [Dots(line.patches, 7, colour=ALERT, label="Heavy patch, if any")]
