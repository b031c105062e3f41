from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from reportlab.lib.pagesizes import A4
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

import sigdesk
from sigdesk.casework.case import Annotation, Role, Tool, versions
from sigdesk.casework.examination import Bench
from sigdesk.casework.intake import add_files
from sigdesk.casework.plates import plate
from sigdesk.casework.store import Cases
from sigdesk.engine.profiles import expert
from sigdesk.fusion.calibration import as_odds
from sigdesk.library import Item, Library, audit
from sigdesk.library.items import digest
from sigdesk.models import SHIPPED
from sigdesk.report import fonts, write_case, write_verification
from sigdesk.report.differences import differences
from sigdesk.signature import InputError
from tests.casework.helpers import HAND, copied, forged_pen, pages_of, pen, scan, start

MARKUP = '<b>A &amp; B</b> <img src="/nowhere"/>'


@pytest.fixture
def cases(tmp_path):
    with Library(tmp_path / "test.sigdesk") as library:
        yield Cases(library)


def contract(path, signature):
    """Three typed pages. The last is signed, on a ruled line."""
    canvas = Canvas(str(path), A4)
    for page in range(1, 4):
        for line in range(12):
            words = (
                f"{page}.{line + 1} The tenant shall keep the premises in good order and repair."
            )
            canvas.drawString(70, 760 - 22 * line, words)
        if page == 3:
            high, wide = np.array(signature.pixels.shape[:2]) * 72 / 300
            canvas.drawImage(ImageReader(Image.fromarray(signature.pixels)), 90, 330, wide, high)
            canvas.line(70, 330 + high / 4, 130 + wide, 330 + high / 4)
            canvas.drawString(70, 316, "Signature of the tenant")
        canvas.showPage()
    canvas.save()
    return path


def test_a_three_page_contract_goes_through_to_a_report(cases, tmp_path):
    source = contract(tmp_path / "lease.pdf", scan(7).signature)
    details = {
        "examiner": "Examiner A",
        "signer": MARKUP,
        "received": "2027-01-04",
        "purpose": "Whether the tenant signed the lease.",
        "opinion": "In my opinion the signature is genuine.",
        "notes": "A private thought",
    }
    case = start(cases, [scan(n) for n in range(5)], **details)
    assert add_files(cases, case, Role.QUESTIONED, [source]).added == ["Q1"]
    ruler = Annotation(Tool.RULER, ((10, 50), (310, 50)), "Baseline")
    cases.describe(case, "Q1", condition="Scanned original", annotations=(ruler,))
    bench = Bench(cases, case)
    verdict = bench.examine().outcomes[0].verdict
    head = audit.head(cases.db)[1]
    write_case(path := tmp_path / "report.pdf", bench)

    pages = pages_of(path)
    text = " ".join(pages)
    assert verdict.decision != "reject"
    assert all(f"page {n} of {len(pages)}" in page for n, page in enumerate(pages, 1))
    assert details.pop("notes") not in text
    line, rates = verdict.scale.calibration, verdict.scale.rates(verdict.policy)
    for part in (
        *details.values(),
        *(digest(source.read_bytes()), scan(4).sha256, "Scanned original", "Cropped page 3"),
        *versions().values(),
        *(expert(name).title for name in verdict.experts),
        *(f"Fused {verdict.score:+z.2f}", as_odds(verdict.log10_lr), verdict.strength),
        *("H1 The writer", "H2 Someone else", f"Lowest {as_odds(line.lower)}"),
        f"{rates.false_accept:.1f}% of skilled forgeries",
        f"{verdict.scale.measured_writers} writers",
        *(
            "Disguise",
            "Age, illness",
            "Few references",
            "Before cleaning",
            "Slant",
            "Baseline",
            head,
        ),
    ):
        assert part in text
    assert text.index("7 The examiner's opinion") < text.index(details["opinion"])
    assert cases.log(case)[-1].detail["sha256"] == digest(path.read_bytes())


@pytest.mark.parametrize("profile", ["default", "classic"])
def test_a_verification_is_reported_without_the_systems_fonts(tmp_path, monkeypatch, profile):
    monkeypatch.setattr(fonts, "installed", tuple)
    fonts.covering.cache_clear()
    known = [pen(0), pen(1)]
    signer = sigdesk.enroll((each.signature for each in known), profile)
    questioned = [forged_pen(0), copied(pen(1)), scan(0)]
    results = [(each, signer.verify(each.signature)) for each in questioned]
    reread = [Item.decode(each.data, each.source) for each in known]
    write_verification(path := tmp_path / "report.pdf", reread, results, signer="Signer 王")
    fonts.covering.cache_clear()

    text = " ".join(pages_of(path))
    assert text.count("[U+") == 1
    for part in (
        *("Signer [U+738B]", "no font on this computer", "only 2 known signatures"),
        *("Speed over time", "Mean pressure", "superimposes on K2", "compared by shape alone"),
    ):
        assert part in text


def test_the_longest_texts_fit_on_the_pages(cases, tmp_path):
    long = "\ue000" * 500
    texts = {"identifier": long, "examiner": long, "opinion": "word " * 3990 + "The end."}
    case = start(cases, [pen(0)], [replace(pen(1), source=long[6:] + ".inkml")], **texts)
    note = Annotation(Tool.NOTE, ((1e9, -1e9),), long)
    cases.describe(case, "Q1", condition=long, signed=long, annotations=(note,))
    write_case(path := tmp_path / "report.pdf", Bench(cases, case))
    text = " ".join(pages_of(path))
    assert text.count("word") >= 3990
    assert "The end." in text


def test_the_marks_fall_on_the_part_that_was_changed():
    signer = sigdesk.enroll(scan(n).signature for n in range(4))
    pixels = HAND.scan(5).pixels.copy()
    cut = 2 * pixels.shape[1] // 3
    pixels[:, cut:] = pixels[::-1, cut:]
    marked = differences(signer.verify(sigdesk.Scan(pixels))).questioned
    changed = (marked.highlighted() != pixels).any(axis=2)
    assert changed[:, cut:].mean() > 2 * changed[:, :cut].mean()


def test_a_pen_signature_is_marked_where_its_warping_deviates():
    known = [pen(n).signature for n in range(4)]
    verdict = sigdesk.enroll(known).verify(forged := forged_pen(0).signature)
    found = expert("warping").enroll(verdict.known, SHIPPED).compare(forged).explanation
    middle = np.median(found.questioned.points[:, 0])
    vars(found)["deviation"] = np.where(found.questioned.points[:, 0] > middle, 3.0, 0.5)
    explanations = {"warping": found}
    marked = differences(replace(verdict, explanations=explanations)).questioned
    red, _, blue = marked.highlighted().astype(int).T
    columns = np.flatnonzero((red - blue > 50).any(axis=1))
    edge = plate(forged).place(np.array([middle, 0]))[0]
    assert edge - 80 < columns.min() < edge + 80 < columns.max()


def test_a_report_that_cannot_be_written_says_why(cases, tmp_path):
    bench = Bench(cases, case := start(cases, [pen(0)], [pen(1)]))
    with pytest.raises(InputError, match="No such file"):
        write_case(tmp_path / "missing" / "report.pdf", bench)
    with pytest.raises(InputError, match="the library itself"):
        write_case(cases.library.path, bench)
    assert cases.log(case)[-1].action != "export"
