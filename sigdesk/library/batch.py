"""Many questioned files against one signer, here or on joblib's workers."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from sigdesk.engine.signer import Signer, enroll
from sigdesk.engine.verdict import Verdict
from sigdesk.formats import load
from sigdesk.library.items import Item, file_name
from sigdesk.library.store import result_of
from sigdesk.models import Models
from sigdesk.signature import InputError

type Result = dict[str, Any]
type _Originals = tuple[tuple[bytes, str, str], ...]  # each file's bytes, name and recipe


def judge(signer: Signer, path: Path) -> tuple[Item, Verdict] | InputError:
    """A bad file is a result like any other, so that the batch goes on past it."""
    try:
        item = Item.read(path)
        return item, signer.verify(item.signature)
    except InputError as error:
        return error


def judge_in_parallel(
    known: Sequence[Item], files: Sequence[Path], profile: str, models: Models | None
) -> Iterator[Result | InputError]:
    """The results in the order of `files`. Workers get the bytes, so they need no shared disk."""
    from joblib import Parallel, delayed

    originals = tuple((k.data, k.signature.source, json.dumps(k.recipe)) for k in known)

    def job(path: Path) -> Any:
        data: bytes | InputError
        try:
            data = load(path)
        except InputError as error:
            data = error
        # The path travels as text, which a worker on another operating system can read too.
        return delayed(_judge)(originals, profile, models, data, str(path), file_name(path))

    return Parallel(n_jobs=-1, return_as="generator")(map(job, files))


def _judge(
    known: _Originals,
    profile: str,
    models: Models | None,
    data: bytes | InputError,
    path: str,
    name: str,
) -> Result | InputError:
    if isinstance(data, InputError):
        return data
    try:
        item = replace(Item.decode(data, path), source=name)
        return result_of(item, _enrolled(known, profile, models).verify(item.signature))
    except InputError as error:
        return error


@lru_cache(1)
def _enrolled(known: _Originals, profile: str, models: Models | None) -> Signer:
    signatures = (Item.decode(data, name, json.loads(how)).signature for data, name, how in known)
    return enroll(signatures, profile, models=models or Models())
