"""`sigdesk train`."""

from pathlib import Path
from typing import Annotated

import typer

from sigdesk.cli.options import progress_bar


def command(
    corpora: Annotated[list[Path], typer.Argument(metavar="CORPUS...", help="Corpus folders.")],
    out: Annotated[Path, typer.Option(help="The folder for the models.")],
    only: Annotated[
        list[str] | None, typer.Option(metavar="STEP", help="Run only this step; may be repeated.")
    ] = None,
    render: Annotated[
        list[Path] | None,
        typer.Option(metavar="CORPUS", help="A pen corpus to draw as ink for the scan networks."),
    ] = None,
    pages: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Pages with a boxes.json, to learn to find signatures."),
    ] = None,
) -> None:
    """Rebuild the models from corpora. Run it again to resume an interrupted network."""
    from sigdesk.training.pipeline import STEPS, train

    with progress_bar(patience=0) as progress:
        done = train(corpora, out, progress, only=only or (), render=render or (), pages=pages)
    typer.echo(f"Trained: {', '.join(done) or 'nothing'}")
    if kept := [step for step in STEPS if step not in done]:
        typer.echo(f"Left as shipped or as found: {', '.join(kept)}")
    typer.echo(f"Use them with --models {out}")
