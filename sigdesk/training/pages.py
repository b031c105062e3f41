"""Trains pages.onnx, the small network that tells handwriting from everything else on a page."""

import json
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
import reportlab
import torch
from torch import Tensor, nn

from sigdesk.evaluation.corpus import Writer
from sigdesk.formats import decode, is_document, page_image
from sigdesk.formats.paper import darkness, evened, full_ink
from sigdesk.pen.render import render
from sigdesk.progress import Progress, steps
from sigdesk.signature import InputError, Pixels, Signature, Trace
from sigdesk.synthesis import practice_signer
from sigdesk.training import precision
from sigdesk.training.convnets import export, layer
from sigdesk.training.pages_patches import Stock, patch, typeset

BATCH = 8
STEPS = 20_000
WIDTHS = (16, 24, 40, 56)
SIGNATURES_PER_CORPUS = 250
PAGE_SIDE = 1650
# Helvetica, Times, Courier and Vera, in their weights, come with ReportLab.
STOCK_FONTS = ("_*.pfb", "co*.pfb", "Vera*.ttf")
SYSTEM_FONTS = (
    "C059-*.otf", "P052-*.otf", "URW*.otf", "NimbusSansNarrow-*.otf", "DejaVuS*Mono.ttf",
    "DejaVuSerif.ttf", "NotoSans-*.ttf", "NotoSerif-*.ttf",
)  # fmt: skip
# One unsigned page in this many is kept back, to measure false proposals on.
KEPT_BACK = 4


class Segmenter(nn.Module):
    """A U-Net from darkness (n, 1, rows, columns) to the log odds of handwriting at each pixel.

    It works at half size and below, which makes a page affordable. Sides are multiples of 16.
    """

    def __init__(self) -> None:
        super().__init__()
        pairs = list(zip((1, *WIDTHS), WIDTHS, strict=False))
        self.down = nn.ModuleList(
            nn.Sequential(layer(fine, coarse, 4 if fine == 1 else 3, 2), layer(coarse, coarse))
            for fine, coarse in pairs
        )
        self.middle = layer(WIDTHS[-1], WIDTHS[-1])
        self.narrow = nn.ModuleList(nn.Conv2d(coarse, fine, 1) for fine, coarse in pairs[:0:-1])
        self.up = nn.ModuleList(layer(fine, fine) for fine, _ in pairs[:0:-1])
        self.head = nn.Conv2d(WIDTHS[0], 4, 1)

    def forward(self, x: Tensor) -> Tensor:
        skips = [x := stage(x) for stage in self.down]
        x = skips.pop() + self.middle(x)
        for narrow, up in zip(self.narrow, self.up, strict=True):
            x = up(skips.pop() + nn.functional.interpolate(narrow(x), scale_factor=2))
        return nn.functional.pixel_shuffle(self.head(x), 2)


def train(
    folder: Path,
    out: Path,
    progress: Progress,
    *,
    writers: Sequence[Writer] = (),
    length: int = STEPS,
) -> None:
    """Write pages.onnx to `out`. `folder` holds pages and their boxes.json.

    Print comes from its unsigned pages and from fonts, and handwriting from practice signers and
    `writers`, of either kind. Signed pages are left for measuring.
    """
    rng = np.random.default_rng(0)
    torch.manual_seed(0)
    stock = _stock(writers, _unsigned(folder), rng, count=min(length, SIGNATURES_PER_CORPUS))
    network = Segmenter().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.02, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 7e-3, length, pct_start=0.1)
    for _ in steps(range(length), progress, "Learning handwriting from print"):
        batch = torch.from_numpy(np.array([patch(stock, rng) for _ in range(BATCH)]))
        ink, hand = batch[:, :1].contiguous(memory_format=torch.channels_last), batch[:, 1:]
        with precision.quickest("cpu"):
            odds = network(ink)
        # Only ink is judged. Paper is nobody's.
        judged = ink > 0.1
        loss = nn.functional.binary_cross_entropy_with_logits(odds[judged].float(), hand[judged])
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
    export(network, 1, out / "pages.onnx")


def _unsigned(folder: Path) -> list[Path]:
    try:
        boxes = json.loads((folder / "boxes.json").read_bytes())
    except (OSError, ValueError) as error:
        raise InputError(folder, "a folder of pages needs a valid boxes.json") from error
    names = sorted(name for name, box in boxes.items() if box is None)
    return [folder / name for number, name in enumerate(names, 1) if number % KEPT_BACK]


def _stock(
    writers: Sequence[Writer], pages: Sequence[Path], rng: np.random.Generator, count: int
) -> Stock:
    signatures = [_ink(practice_signer(1000 + n).trace(0), rng) for n in range(count // 3)]
    for corpus in sorted({writer.corpus for writer in writers}):
        own = [writer for writer in writers if writer.corpus == corpus]
        for index in range(count):
            writer = own[index % len(own)]
            files = writer.genuine + writer.forgeries
            signatures.append(_ink(_as_it_is(files[rng.integers(len(files))]), rng))
    folder = Path(reportlab.__file__).parent / "fonts"
    faces = 2 * sorted(path for pattern in STOCK_FONTS for path in folder.glob(pattern))
    faces += sorted(path for name in SYSTEM_FONTS for path in Path("/usr/share/fonts").rglob(name))
    lines = [typeset(faces[index % len(faces)], rng) for index in range(3 * count)]
    return Stock(signatures, lines, [_page(path) for path in pages])


def _as_it_is(path: Path) -> Signature:
    """Not `read`, whose cleaning needs the very network that is being trained."""
    data = path.read_bytes()
    return (page_image if is_document(data) else decode)(data, str(path))


def _ink(signature: Signature, rng: np.random.Generator) -> Pixels:
    if isinstance(signature, Trace):
        signature = render(signature, pen_width=rng.uniform(2.5, 6))
    ink = darkness(evened(signature.pixels))
    ink = cv2.convertScaleAbs(ink, alpha=255 / full_ink(ink))
    x, y, width, height = cv2.boundingRect((ink > 100).view(np.uint8))
    return ink[y : y + height, x : x + width]


def _page(path: Path) -> Pixels:
    ink = darkness(evened(page_image(path.read_bytes(), str(path)).pixels))
    scale = PAGE_SIDE / max(ink.shape)
    return cv2.resize(ink, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
