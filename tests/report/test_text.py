import numpy as np
import pypdfium2
import pytest
from reportlab.pdfgen.canvas import Canvas

from sigdesk.report import fonts, shaping
from sigdesk.report.text import Style, Text, write
from tests.casework.helpers import pages_of

NAMES = ["Ångström Łoś", "Иван", "Nguyễn", "محمد", "پژمان", "שלום", "किशोर", "শ্রীকান্ত", "สมศักดิ์"]


@pytest.fixture
def bare_system(monkeypatch):
    """A computer with no fonts of its own."""
    monkeypatch.setattr(fonts, "installed", tuple)
    fonts.covering.cache_clear()
    yield
    fonts.covering.cache_clear()


def printed(path, line):
    """Writes one line, and returns the share of the page that it inks."""
    canvas = Canvas(str(path), (300, 40))
    write(canvas, 5, 15, shaping.printable(line), Style(14), 0, shaping.reads_leftward(line))
    canvas.save()
    with pypdfium2.PdfDocument(path) as document:
        return (np.array(document[0].render(scale=2).to_pil().convert("L")) < 128).mean()


def glyphs(word):
    (run,) = shaping.runs(word, shaping.reads_leftward(word))
    return [run.font.get_glyph_name(glyph) for glyph, *_ in shaping._shaped(run)[0]]


@pytest.mark.parametrize("name", NAMES)
def test_a_name_prints_with_the_bundled_fonts_and_can_be_found(bare_system, tmp_path, name):
    assert printed(path := tmp_path / "name.pdf", name) > 0.003
    assert pages_of(path) == [name]


def test_arabic_letters_join_and_run_leftward():
    assert glyphs("بيت") == ["uniFE96", "uniFEF4", "uniFE91"]


def test_a_devanagari_vowel_sign_moves_before_its_consonant():
    assert glyphs("कि")[1:] == glyphs("क")


@pytest.mark.parametrize(
    ("line", "from_the_left"),
    [
        ("Signer שלום עולם 12.", ["Signer ", "12", " ", "עולם", " ", "שלום", "."]),
        ("שלום abc (def)", ["abc (def)", " ", "שלום"]),
    ],
)
def test_mixed_directions_are_ordered(line, from_the_left):
    assert [run.text for run in shaping.runs(line, shaping.reads_leftward(line))] == from_the_left


def test_chinese_prints_from_an_installed_font(tmp_path):
    if shaping.lacks_font("王小明"):
        pytest.skip("this computer has no Chinese font")
    assert printed(path := tmp_path / "name.pdf", "王小明") > 0.01
    assert pages_of(path) == ["王小明"]


def test_what_no_font_has_is_spelled_out(bare_system):
    assert shaping.printable("A王\x07\ud800") == "A[U+738B][U+0007][U+D800]"
    assert shaping.lacks_font("王")
    assert not shaping.lacks_font("[U+738B]")


def test_an_override_cannot_disguise_a_file_name():
    assert shaping.printable("a\u202egnp.exe\u2066") == "agnp.exe"


@pytest.mark.parametrize(
    "line", ["\u200d", "\u0301a", "\u200f", "ש\u200c (\u200e1", "\u2060م", "\t"]
)
def test_stray_marks_and_controls_are_survived(tmp_path, line):
    assert printed(tmp_path / "odd.pdf", line + " x") > 0


def test_a_word_longer_than_the_line_is_broken_and_nothing_is_lost():
    text = Text("ab " + "c" * 90 + " de")
    text.wrap(100, 500)
    lines = [line for line, _ in text._lines]
    assert "".join(lines).replace(" ", "") == "ab" + "c" * 90 + "de"
    assert max(shaping.width(line, fonts.REGULAR, text.style.size) for line in lines) <= 100
