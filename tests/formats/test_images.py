import struct
import zlib

import numpy as np
import pytest
from PIL import Image

import sigdesk
from sigdesk import InputError, formats
from sigdesk.formats.paper import scaled
from sigdesk.scan.ink import ink
from sigdesk.synthesis import paperwork, practice_signer


def test_a_path_in_another_script_opens(tmp_path, scan, saved):
    path = tmp_path / "Подпись 签名 é.png"
    path.write_bytes(saved(scan.pixels))
    assert np.array_equal(sigdesk.read(path).pixels, scan.pixels)


@pytest.mark.parametrize("format", ["PNG", "JPEG", "TIFF", "WEBP"])
@pytest.mark.parametrize(("orientation", "turns"), [(3, 2), (6, 1), (8, 3)])
def test_a_photo_is_turned_upright(scan, saved, format, orientation, turns):
    exif = Image.Exif()
    exif[0x0112] = orientation
    data = saved(np.rot90(scan.pixels, turns), format, exif=exif)
    pixels = formats.page_image(data, "photo").pixels
    assert pixels.shape[:2] == scan.pixels.shape
    assert np.abs(np.atleast_3d(pixels)[..., 0] - scan.pixels.astype(int)).mean() < 2


@pytest.mark.parametrize("mode", ["RGBA", "LA", "P", "white ink"])
def test_a_transparent_background_becomes_white_paper(scan, saved, mode):
    opacity = 255 - scan.pixels
    if mode == "P":
        image = Image.frombytes("P", opacity.shape[::-1], opacity.tobytes())
        image.putpalette(bytes(768))
        data = saved(image, transparency=bytes(range(256)))
    else:
        colour = [np.full_like(opacity, 255 * (mode == "white ink"))] * (1 if mode == "LA" else 3)
        data = saved(np.dstack([*colour, opacity]))
    assert np.array_equal(formats.decode(data, "a.png").pixels, scan.pixels)


def lossless(pixels, saved):
    image = Image.fromarray(pixels)
    yield saved(pixels.astype(np.uint16) * 257)
    yield saved(pixels.astype(np.uint16) << 8, "TIFF")
    yield saved(pixels.astype(np.float32) / 255, "TIFF")
    yield saved(image, "TIFF", compression="tiff_lzw")
    yield saved(image, "BMP")
    yield saved(image, "WEBP", lossless=True, method=0)
    yield saved(image.convert("CMYK"), "TIFF")
    for mode in ("RGB", "RGBA", "LA", "P"):
        yield saved(image.convert(mode))


def test_every_lossless_encoding_gives_the_same_pixels(scan, saved):
    for data in lossless(scan.pixels, saved):
        assert np.array_equal(formats.decode(data, "a").pixels, scan.pixels)


def test_a_cmyk_jpeg_has_the_right_tones(blue, saved):
    data = saved(Image.fromarray(blue.pixels).convert("CMYK"), "JPEG", quality=95)
    assert np.abs(formats.decode(data, "a.jpg").pixels - blue.pixels.astype(int)).mean() < 1


def test_every_page_of_a_tiff_is_read_whatever_its_mode(scan, blue, saved):
    two_level = Image.fromarray(scan.pixels > 128)
    rest = [Image.fromarray(blue.pixels), Image.fromarray(scan.pixels[:100])]
    with formats.Document(saved(two_level, "TIFF", save_all=True, append_images=rest), "a") as tiff:
        assert len(tiff) == 3
        assert np.array_equal(tiff.page(1).pixels, blue.pixels)
        assert np.array_equal(tiff.page(2).pixels, scan.pixels[:100])
        assert np.array_equal(tiff.page(0).pixels > 0, scan.pixels > 128)
        with pytest.raises(InputError, match="no page 4"):
            tiff.page(3)


def test_a_fax_gets_square_pixels(saved):
    inch = np.ones((294, 612), bool)
    inch[98:196, 204:408] = False
    page = formats.page_image(saved(inch, "TIFF", compression="group4", dpi=(204, 98)), "fax.tif")
    assert page.dpi == 204
    assert paperwork.ink_box(page) == pytest.approx((204, 204, 408, 408), abs=2)


def test_shadows_margins_and_size_change_no_clear_decision(saved):
    writer = practice_signer(3)
    signer = sigdesk.enroll(writer.scan(index) for index in range(5))

    def judged(pixels, format="PNG"):
        return signer.verify(formats.decode(saved(pixels, format), "a"))

    for scan in (writer.scan(5), practice_signer(4).scan(0)):
        x0, y0, x1, y1 = paperwork.ink_box(scan)
        first = judged(scan.pixels)
        assert judged(scan.pixels, "BMP").score == first.score
        for verdict in (
            judged(paperwork.photographed(scan).pixels, "JPEG"),
            judged(paperwork.with_margin(scan, 400).pixels),
            judged(scan.pixels[y0:y1, x0:x1]),
            judged(scaled(scan.pixels, 2)),
        ):
            assert {verdict.decision, first.decision} != {"accept", "reject"}


def test_a_huge_signature_is_not_cropped(scan, saved):
    huge = formats.decode(saved(scaled(scan.pixels, 5)), "a.png")
    assert huge.pixels.shape == tuple(5 * side for side in scan.pixels.shape)
    assert ink(huge).mask.shape == pytest.approx(ink(scan).mask.shape, rel=0.05)


def test_a_decompression_bomb_is_refused_from_its_header(saved):
    data = bytearray(saved(np.zeros((8, 8), np.uint8)))
    for side in (12_000, 60_000):
        data[16:24] = struct.pack(">II", side, side)
        data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
        with pytest.raises(InputError, match="80,000,000"):
            formats.decode(bytes(data), "bomb.png")


@pytest.mark.parametrize("format", ["PNG", "JPEG", "TIFF", "BMP", "WEBP", "PDF"])
def test_a_truncated_file_is_refused(scan, saved, format):
    data = saved(scan.pixels, format)
    with pytest.raises(InputError, match=r"^cut: .*damaged or cut short"):
        formats.decode(data[: len(data) // 2], "cut")


def test_nothing_and_next_to_nothing_are_refused(tmp_path, saved):
    paper = np.full((200, 400), 240, np.uint8)
    dot = paper.copy()
    dot[90:96, 200:206] = 0
    for data, cause in (
        (b"", "empty"),
        (b"hello", "not the .png file"),
        (saved(paper), "blank"),
        (saved(paper[:1, :1]), "blank"),
        (saved(paper * 0), "blank"),
        (saved(dot), "dot"),
    ):
        with pytest.raises(InputError, match=cause):
            formats.decode(data, "a.png")
    for path in (tmp_path, tmp_path / "absent.png"):
        with pytest.raises(InputError, match=path.name):
            sigdesk.read(path)
