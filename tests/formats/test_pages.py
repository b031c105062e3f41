import io
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

import sigdesk
from sigdesk import InputError, formats
from sigdesk.cli import main
from sigdesk.formats import pdf
from sigdesk.formats.layout import is_page
from sigdesk.formats.paper import scaled
from sigdesk.library import Item
from sigdesk.progress import Cancelled
from sigdesk.synthesis import paperwork, practice_signer


def overlap(a, b):
    common = np.prod((np.minimum(a[2:], b[2:]) - np.maximum(a[:2], b[:2])).clip(0))
    return common / (sum((box[2] - box[0]) * (box[3] - box[1]) for box in (a, b)) - common)


def halved(page, boxes):
    return replace(page, pixels=scaled(page.pixels, 0.5), dpi=150.0), np.array(boxes) / 2


def run(*arguments):
    with pytest.raises(SystemExit) as exit:
        main(list(map(str, arguments)))
    return exit.value.code


@pytest.fixture(scope="module")
def signed():
    return halved(*paperwork.contract([practice_signer(1).scan(0)]))


@pytest.fixture(scope="module")
def sheet():
    return halved(*paperwork.specimen_sheet([practice_signer(2).scan(n) for n in range(5)]))


@pytest.fixture(scope="module")
def typed_pdf(blue):
    """Three pages of type, with a picture of a signature on the second."""
    canvas = Canvas(out := io.BytesIO(), (360, 480))
    for page in range(3):
        for line in range(12):
            canvas.drawString(30, 440 - 16 * line, f"Clause {line}: the parties agree as follows.")
        if page == 1:
            size = np.array(blue.pixels.shape[1::-1]) * 72 / 300
            canvas.drawImage(ImageReader(Image.fromarray(blue.pixels)), 72, 60, *size)
        canvas.showPage()
    canvas.save()
    return out.getvalue()


def test_the_signature_on_a_contract_is_found_and_its_recipe_gives_it_again(signed):
    page, (box,) = signed
    data = formats.encode(page, ".png")
    best = formats.find_in(data, "contract.png")[0]
    assert isinstance(best, sigdesk.Region)
    assert overlap(best.box, box) > 0.7
    for recipe in (json.loads(json.dumps(best.recipe)), None):
        again = formats.decode(data, "contract.png", recipe)
        assert np.array_equal(again.pixels, best.signature.pixels)
        assert again.steps == best.signature.steps


def test_an_item_remembers_where_its_signature_was_found(signed):
    item = Item.decode(formats.encode(signed[0], ".png"), "contract.png")
    assert overlap(item.recipe["crop"], signed[1][0]) > 0.7


def test_a_phone_photo_on_a_dark_table(signed, saved):
    page, (box,) = signed
    table = replace(page, pixels=np.pad(page.pixels, 90, constant_values=70))
    data = saved(paperwork.photographed(table).pixels, "JPEG")
    assert overlap(formats.find_in(data, "photo.jpg")[0].box, box + 90) > 0.6


def test_a_fax_of_two_pages(signed, saved):
    page, (box,) = signed
    lines = Image.fromarray(page.pixels).resize((1686, 1146)).point(lambda tone: 255 * (tone > 170))
    cover = Image.new("1", lines.size, 1)
    options = {"dpi": (204, 98), "compression": "group4", "save_all": True}
    data = saved(cover, "TIFF", append_images=[lines.convert("1")], **options)
    best = formats.find_in(data, "fax.tif")[0]
    assert best.page == 1
    assert overlap(best.box, box * 204 / 150) > 0.6


def test_the_one_signature_of_a_pdf_is_read(typed_pdf, blue):
    (best, *_) = formats.find_in(typed_pdf, "a.pdf")
    top = 2000 - 250 - len(blue.pixels)
    assert best.page == 1
    assert overlap(best.box, np.add(paperwork.ink_box(blue), (300, top) * 2)) > 0.7
    assert formats.decode(typed_pdf, "a.pdf").steps[0].startswith("Cropped page 2")


@pytest.mark.parametrize(("signers", "cause"), [((), "no signature"), ((1, 2), "several")])
def test_a_page_with_several_signatures_or_none_needs_a_choice(signers, cause):
    page, _ = halved(*paperwork.contract([practice_signer(n).scan(0) for n in signers]))
    with pytest.raises(formats.NeedsChoice, match=cause):
        formats.decode(formats.encode(page, ".png"), "contract.png")


def test_a_bare_sheet_with_two_signatures_is_a_page(scan):
    assert is_page(replace(scan, pixels=np.vstack([np.pad(scan.pixels, 99, "edge")] * 2)))


def test_a_crop_is_its_own_region(scan):
    (only,) = formats.find_in(formats.encode(scan, ".png"), "a.png")
    assert np.array_equal(only.signature.pixels, scan.pixels)


def test_real_crops_are_no_pages_at_600_dpi_or_with_wide_margins(shared):
    for corpus in (*shared.glob("corpora/scans/*"), shared / "corpora/raw/cedar"):
        files = sorted(corpus.glob("*/*/*"))
        for path in files[:: len(files) // 3]:
            crop = formats.page_image(path.read_bytes(), path.name)
            assert not is_page(replace(crop, pixels=scaled(crop.pixels, 2))), path
            assert not is_page(paperwork.with_margin(crop, 400)), path


def test_real_letters(shared):
    folder = shared / "corpora/pages/tobacco800"
    marked = [item for item in json.loads((folder / "boxes.json").read_bytes()).items() if item[1]]
    found = [
        any(overlap(each.box, box) >= 0.5 for each in sigdesk.find(folder / name)[:3])
        for name, box in marked[:4]
    ]
    assert sum(found) >= 3


def test_specimens_come_in_reading_order(sheet):
    page, boxes = sheet
    regions = formats.specimens(formats.encode(page, ".png"), "sheet.png")
    assert min(overlap(each.box, box) for each, box in zip(regions, boxes, strict=True)) > 0.6


def test_a_search_can_be_cancelled(typed_pdf):
    def cancel(done, total, label):
        assert total == 3
        raise Cancelled

    with pytest.raises(Cancelled):
        formats.find_in(typed_pdf, "a.pdf", cancel)


def test_pdfium_waits_for_its_one_lock(typed_pdf):
    done = threading.Event()
    with ThreadPoolExecutor(1) as pool:
        with pdf._LOCK:
            count = pool.submit(formats.page_count, typed_pdf, "a.pdf")
            count.add_done_callback(lambda _: done.set())
            assert not done.wait(0.1)
        assert count.result() == 3


def test_threads_render_the_same_page(typed_pdf):
    with ThreadPoolExecutor(3) as pool:
        first, *others = pool.map(lambda _: formats.page_image(typed_pdf, "a.pdf", 1), range(3))
    assert all(np.array_equal(first.pixels, other.pixels) for other in others)


def test_a_long_pdf_lets_go_of_its_pages_and_still_gives_each(saved, monkeypatch):
    openings, opened = [], pdf._opened
    monkeypatch.setattr(pdf, "_opened", lambda data: openings.append(data) or opened(data))
    tones = range(0, 200, 10)
    first, *rest = (Image.new("L", (40, 40), tone) for tone in tones)
    with formats.Document(saved(first, "PDF", save_all=True, append_images=rest), "a.pdf") as file:
        middles = [file.page(index).pixels[20, 20] for index in range(len(file))]
    assert middles == pytest.approx(list(tones), abs=2)
    assert len(openings) > 1


def test_a_locked_pdf_says_so():
    canvas = Canvas(out := io.BytesIO(), encrypt="secret")
    canvas.showPage()
    canvas.save()
    with pytest.raises(InputError, match="password"):
        formats.decode(out.getvalue(), "a.pdf")


def test_find_lists_and_saves(tmp_path, typed_pdf, capsys):
    (file := tmp_path / "a.pdf").write_bytes(typed_pdf)
    assert run("find", file, "--json", "--most", 1, "--save", tmp_path / "crops") == 0
    (row,) = json.loads(capsys.readouterr().out)
    x0, y0, x1, y1 = row["box"]
    assert row["page"] == 1
    assert sigdesk.read(row["saved"]).pixels.shape[:2] == (y1 - y0, x1 - x0)
    assert file.read_bytes() == typed_pdf


def test_a_sheet_enrols_in_one_go_but_only_when_asked(tmp_path, sheet, capsys):
    formats.save(sheet[0], file := tmp_path / "sheet.png")
    command = "enroll", "Signer A", file, "--library", tmp_path / "library.db"
    assert run(*command) == 2
    assert "several" in capsys.readouterr().err
    assert run(*command, "--sheet") == 0
    assert "5 added" in capsys.readouterr().out


def test_convert_exports_a_trace_and_overwrites_nothing_unasked(tmp_path, trace):
    formats.save(trace, csv := tmp_path / "a.csv")
    assert run("convert", csv, tmp_path / "a.inkml") == run("convert", csv, tmp_path / "a.png") == 0
    assert np.array_equal(sigdesk.read(tmp_path / "a.inkml").x, trace.x)
    assert sigdesk.read(tmp_path / "a.png").kind == "scan"
    assert run("convert", csv, tmp_path / "a.png") == 2
    assert run("convert", csv, tmp_path / "a.png", "--force") == 0
    assert run("convert", csv, csv, "--force") == 2
    assert run("convert", tmp_path / "a.png", tmp_path / "b.csv") == 2
    assert not (tmp_path / "b.csv").exists()
