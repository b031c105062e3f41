"""What several commands share: options, the progress bar and the one-line error."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from sigdesk.progress import Progress

BAD_INPUT = 2
_LONGEST_SILENCE = 60  # seconds
_PATIENCE = 10  # seconds for a Dask scheduler and its first worker to answer

JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
ProfileOption = Annotated[
    str, typer.Option("--profile", help="default, or classic: the two papers as published.")
]
ModelsOption = Annotated[
    Path | None,
    typer.Option("--models", help="Use the models that `sigdesk train` wrote to this folder."),
]
SchedulerOption = Annotated[
    str | None,
    typer.Option("--scheduler", metavar="ADDRESS", help="Run on this Dask scheduler's workers."),
]


def complain(problem: object) -> None:
    typer.echo(f"sigdesk: {' '.join(str(problem).splitlines())}", err=True)


@contextmanager
def cluster(address: str | None) -> Iterator[None]:
    """Within this block, joblib runs its jobs on the scheduler at `address`, if there is one."""
    if address is None:
        yield
        return
    from joblib import parallel_config

    from sigdesk.signature import InputError

    try:
        from distributed import Client

        client = Client(address, timeout=_PATIENCE)
    except ImportError as error:
        raise InputError("--scheduler", "this needs the `cluster` extra") from error
    except (OSError, ValueError) as error:
        raise InputError(address, "no Dask scheduler answers at this address") from error
    with client, parallel_config(backend="dask"):
        try:
            client.wait_for_workers(1, timeout=_PATIENCE)
        except TimeoutError as error:
            raise InputError(address, "this Dask scheduler has no workers") from error
        yield


@contextmanager
def progress_bar(patience: float = 1) -> Iterator[Progress]:
    """A bar on stderr; in a log, a line after `patience` seconds, and then ever rarer."""
    if not sys.stderr.isatty():
        yield _progress_lines(patience)
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress as Bar

    with Bar(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("")
        yield lambda done, total, label: bar.update(
            task, completed=done, total=total, description=escape(label)
        )


def _progress_lines(due: float) -> Progress:
    start = time.monotonic()

    def report(done: int, total: int, label: str) -> None:
        nonlocal due
        if done and (elapsed := time.monotonic() - start) >= due:
            due = elapsed + min(max(elapsed, 1), _LONGEST_SILENCE)
            typer.echo(f"{label}: {done}/{total}", err=True)

    return report
