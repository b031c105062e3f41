"""One line of text in any scripts: ordered by direction, shaped, measured and drawn.

reportlab embeds only TrueType outlines and takes one font for a string, and most systems' Chinese,
Japanese and Korean fonts are of the other kind. So whatever the report's own font cannot print is
shaped by HarfBuzz and drawn as outlines, with its characters attached for search and copying.
"""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import Any

import uharfbuzz as hb
from bidi import algorithm as bidi
from reportlab.pdfbase.pdfmetrics import stringWidth

from sigdesk.report.fonts import HIDDEN, covering, is_plain, outline, stand_in

_INVISIBLE = 3  # a text rendering mode of PDF
_JOINERS = "\u200c\u200d"
# Embeddings, overrides and isolates could make a name or a file name read as another.
_DROPPED = re.compile("[\u202a-\u202e\u2066-\u2069\u200b\u00ad\ufeff\ufe0e\ufe0f\r]")
_UNPRINTABLE = {"Cc", "Cs", "Co", "Cn"}
_DIRECTION_MARKS = "\u200e\u200f\u061c"
_BRACKETS = {")": "(", "]": "[", "}": "{"}


@dataclass(frozen=True)
class Run:
    """Text in one direction and one font, which is None for the report's own."""

    text: str
    font: Any | None
    level: int


def printable(text: str) -> str:
    """The text with each character that no font has written as its code, such as [U+4E2D]."""
    text = unicodedata.normalize("NFC", _DROPPED.sub("", text))
    return "".join(each if each == "\n" else _printable(each) for each in text)


def lacks_font(text: str) -> bool:
    return printable(text).count("[U+") > text.count("[U+")


def _printable(character: str) -> str:
    if character.isspace():
        return " "
    if character in _JOINERS + _DIRECTION_MARKS:
        return character
    if unicodedata.category(character) not in _UNPRINTABLE and (
        is_plain(character) or covering(character)
    ):
        return character
    return f"[U+{ord(character):04X}]"


def clusters(text: str) -> list[str]:
    """Each character with the marks and joiners that follow it."""
    found: list[str] = []
    for each in text:
        if found and (each in _JOINERS or unicodedata.category(each).startswith("M")):
            found[-1] += each
        else:
            found.append(each)
    return found


def reads_leftward(paragraph: str) -> bool:
    return bool(bidi.get_base_level(paragraph))


@lru_cache(4096)
def runs(line: str, leftward: bool = False) -> tuple[Run, ...]:
    """The runs of a `printable` line, from left to right. Each keeps its letters' own order."""
    if not leftward and all(map(is_plain, line)) and _DIRECTION_MARKS[1] not in line:
        return (Run(line, None, 0),)
    parts = clusters(line)
    placed = [
        (part, level)
        for part, level in zip(parts, _levels(parts, leftward), strict=True)
        if part[0] not in _DIRECTION_MARKS
    ]
    found = [
        Run("".join(part for part, _ in group), font, level)
        for (font, level), group in groupby(placed, lambda each: (_font_for(*each), each[1]))
    ]
    # Rule L2 of the bidirectional algorithm: reverse at each level, from the deepest up.
    for depth in range(max((run.level for run in found), default=0), 0, -1):
        groups = groupby(found, lambda run, depth=depth: run.level >= depth)  # type: ignore[misc]
        found = [run for deep, group in groups for run in list(group)[:: -1 if deep else 1]]
    return tuple(found)


def width(line: str, font: str, size: float) -> float:
    return size * sum(_advance(run, font) for run in runs(line))


def draw(
    canvas: Any, x: float, y: float, line: str, font: str, size: float, leftward: bool
) -> None:
    """Draw from the left end of the baseline, in the canvas's fill colour."""
    for run in runs(line, leftward):
        if run.font is None:
            canvas.setFont(font, size)
            canvas.drawString(x, y, run.text)
        else:
            _draw_outlines(canvas, x, y, run, font, size)
        x += size * _advance(run, font)


def _font_for(cluster: str, level: int) -> Any | None:
    # Leftward punctuation is reversed and mirrored, which HarfBuzz does and reportlab does not.
    if cluster == " " or (level % 2 == 0 and is_plain(cluster)):
        return None
    letters = "".join(each for each in cluster if each not in _JOINERS) or " "
    return covering(letters) or covering(letters[0])


def _levels(parts: list[str], leftward: bool) -> list[int]:
    """Each cluster's embedding level: odd where it reads leftward."""
    # One stand-in for each cluster, as the algorithm would drop what has no direction at all.
    text = "".join(" " if unicodedata.bidirectional(p[0]) == "BN" else p[0] for p in parts)
    state = bidi.get_empty_storage() | {"base_level": int(leftward), "base_dir": "LR"[leftward]}
    bidi.get_embedding_levels(text, state)
    for rules in (
        bidi.explicit_embed_and_overrides,
        bidi.resolve_weak_types,
        bidi.resolve_neutral_types,
        bidi.resolve_implicit_levels,
    ):
        rules(state, False)
    levels = [each["level"] for each in state["chars"]]
    # This implementation is older than the rule that keeps a pair of brackets together.
    opened: list[int] = []
    for index, each in enumerate(text):
        if each in _BRACKETS.values():
            opened.append(index)
        elif opened and text[opened[-1]] == _BRACKETS.get(each):
            levels[index] = levels[opened.pop()]
    return levels


@lru_cache(4096)
def _shaped(run: Run) -> tuple[tuple[tuple[int, float, float], ...], float]:
    """Each glyph with its place, and the whole advance, in the font's units."""
    buffer = hb.Buffer()
    buffer.add_str(run.text)
    buffer.guess_segment_properties()
    buffer.direction = "rtl" if run.level % 2 else "ltr"
    hb.shape(run.font, buffer)
    glyphs, x = [], 0
    for info, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
        glyphs.append((info.codepoint, x + place.x_offset, place.y_offset))
        x += place.x_advance
    return tuple(glyphs), x


def _advance(run: Run, font: str) -> float:
    if run.font is None:
        return stringWidth(run.text, font, 1)
    return _shaped(run)[1] / run.font.face.upem


def _draw_outlines(canvas: Any, x: float, y: float, run: Run, font: str, size: float) -> None:
    assert run.font is not None
    unit, path = size / run.font.face.upem, canvas.beginPath()
    calls = [(at, call) for glyph, *at in _shaped(run)[0] for call in outline(run.font, glyph)]
    for at, (call, values) in calls:
        getattr(path, call)(*((x, y)[i % 2] + unit * (at[i % 2] + v) for i, v in enumerate(values)))
    if calls:
        canvas.drawPath(path, stroke=0, fill=1, fillMode=1)
    # Readers expect a PDF's letters in the order of the page, and turn leftward ones round.
    letters = stand_in(run.text[:: -1 if run.level % 2 else 1])
    canvas.saveState()
    text = canvas.beginText(x, y)
    text.setFont(HIDDEN, size)
    text.setTextRenderMode(_INVISIBLE)
    text.setHorizScale(max(100 * _advance(run, font) / stringWidth(letters, HIDDEN, 1), 1))
    text.textOut(letters)
    canvas.drawText(text)
    canvas.restoreState()
