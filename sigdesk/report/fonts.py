"""Which font prints a character: the report's own, one bundled for its script, or the system's."""

import os
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import platformdirs
import uharfbuzz as hb
from reportlab import rl_config
from reportlab.pdfbase.pdfmetrics import getFont, registerFont
from reportlab.pdfbase.ttfonts import TTFont

from sigdesk.models import RESOURCES

FOLDER = RESOURCES / "fonts"
REGULAR, BOLD = "NotoSans-Regular", "NotoSans-Bold"
# It carries the invisible, searchable text behind outlines. Any small font would do.
HIDDEN = "NotoSansHebrew-Regular"
_SUFFIXES = {".ttf", ".otf", ".ttc", ".otc"}
# Hebrew is the first block that needs shaping, and Latin resumes at the phonetic extensions.
_NEEDS_SHAPING = range(0x590, 0x1D00)

for _name in (REGULAR, BOLD, HIDDEN):
    registerFont(TTFont(_name, FOLDER / f"{_name}.ttf", shapable=False))


@cache
def is_plain(cluster: str) -> bool:
    """Whether the report's own font prints this without shaping."""
    if len(cluster) > 1 or (code := ord(cluster)) in _NEEDS_SHAPING or code > 0x2FFF:
        return False
    return all(code in getFont(name).face.charToGlyph for name in (REGULAR, BOLD))


def stand_in(text: str) -> str:
    """Give HIDDEN a glyph for each character. reportlab records none beyond the basic plane."""
    text = "".join(each if ord(each) <= 0xFFFF else "\ufffd" for each in text)
    face = getFont(HIDDEN).face
    for code in map(ord, text):
        face.charToGlyph[code], face.charWidths[code] = face.charToGlyph[ord("-")], 500
    return text


@cache
def covering(characters: str) -> Any | None:
    """A HarfBuzz font with outlines for all of these characters."""
    for path in _files():
        font = _font(path)
        glyphs = [font.get_nominal_glyph(ord(each)) for each in characters]
        # Colour emoji are bitmaps, and would come out as nothing.
        if all(glyphs) and (not characters.strip() or outline(font, glyphs[0])):
            return font
    return None


@cache
def outline(font: Any, glyph: int) -> tuple[tuple[str, tuple[float, ...]], ...]:
    """A glyph as calls on a reportlab path, in the font's units."""
    pen = _Pen()
    font.draw_glyph_with_pen(glyph, pen)
    return tuple(pen.calls)


class _Pen:
    def __init__(self) -> None:
        self.calls: list[tuple[str, tuple[float, ...]]] = []

    def moveTo(self, point: tuple[float, float]) -> None:
        self.calls.append(("moveTo", point))

    def lineTo(self, point: tuple[float, float]) -> None:
        self.calls.append(("lineTo", point))

    def curveTo(self, *points: tuple[float, float]) -> None:
        self.calls.append(("curveTo", sum(points, ())))

    def qCurveTo(self, control: tuple[float, float], end: tuple[float, float]) -> None:
        start = self.calls[-1][1][-2:]
        first, second = (
            ((x + 2 * control[0]) / 3, (y + 2 * control[1]) / 3) for x, y in (start, end)
        )
        self.curveTo(first, second, end)

    def closePath(self) -> None:
        self.calls.append(("close", ()))


@cache
def _font(path: Path) -> Any:
    return hb.Font(hb.Face(hb.Blob.from_file_path(path)))


def _files() -> Iterator[Path]:
    # The report's own font comes last of these, as it has only part of some scripts.
    yield from sorted(FOLDER.glob("*-Regular.ttf"), key=lambda path: (path.stem == REGULAR, path))
    yield from installed()


@cache
def installed() -> tuple[Path, ...]:
    """The system's fonts, plain sans-serif ones first. A last-resort font has only boxes."""
    folders = {*rl_config.TTFSearchPath, "/usr/local/share/fonts", platformdirs.user_fonts_dir()}
    files = {
        path
        for folder in folders
        for path in Path(folder).expanduser().rglob("*")
        if path.suffix.lower() in _SUFFIXES and "lastresort" not in path.stem.lower()
        if path.is_file() and os.access(path, os.R_OK)
    }

    def rank(path: Path) -> tuple[bool, bool, Path]:
        name = path.stem.lower()
        styled = any(style in name for style in ("bold", "italic", "oblique", "light", "thin"))
        return styled, "sans" not in name, path

    return tuple(sorted(files, key=rank))
