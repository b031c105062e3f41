"""Tables of results as CSV that a spreadsheet opens safely."""

import csv
from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path

from sigdesk.signature import InputError


def write_table(
    path: str | PathLike[str], header: Sequence[str], rows: Iterable[Sequence[object]]
) -> None:
    """Pass numbers as numbers: text that a spreadsheet would run as a formula gets a quote mark."""
    try:
        # Excel reads UTF-8 only after a byte order mark.
        with Path(path).open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
            table = csv.writer(file)
            table.writerow(map(_inert, header))
            table.writerows(map(_inert, row) for row in rows)
    except OSError as error:
        raise InputError(path, error.strerror or "it cannot be written") from error


def _inert(cell: object) -> object:
    formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if formula else cell
