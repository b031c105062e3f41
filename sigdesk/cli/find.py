"""`sigdesk find`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from sigdesk.cli.options import JsonOption, progress_bar


def command(
    file: Annotated[Path, typer.Argument(help="A PDF, a TIFF or a picture of a page.")],
    save: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Save each cleaned signature here as a PNG.")
    ] = None,
    most: Annotated[int | None, typer.Option(min=1, help="List no more than this many.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Propose the signatures on a document's pages, most likely first."""
    from sigdesk import formats

    with progress_bar() as progress:
        regions = formats.find(file, progress)[:most]
    saved: list[Path | None] = [None] * len(regions)
    if save and regions:
        save.mkdir(parents=True, exist_ok=True)
        for index, region in enumerate(regions):
            # Named by its place, so that a second run writes the same files and no others.
            x, y, *_ = region.box
            saved[index] = target = save / f"{file.stem}-page{region.page + 1}-x{x}-y{y}.png"
            formats.save(region.signature, target, overwrite=True)

    if as_json:
        rows = [
            {"page": region.page, "box": region.box, "score": region.score}
            | {"steps": region.signature.steps, "saved": path and str(path)}
            for region, path in zip(regions, saved, strict=True)
        ]
        print(json.dumps(rows))
    elif regions:
        print("Page  Score  Box (x0 y0 x1 y1)")
        for region, path in zip(regions, saved, strict=True):
            box = " ".join(f"{edge:4}" for edge in region.box)
            print(f"{region.page + 1:4}  {region.score:5.2f}  {box}  {path or ''}".rstrip())
    else:
        print("No signature was found.")
