"""Many questioned files against one signer, here or on joblib's workers."""

import json
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from sigdesk.engine.signer import Signer, enroll
from sigdesk.engine.verdict import Verdict
from sigdesk.formats import load
from sigdesk.library.items import Item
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

    def content(path: Path) -> bytes | InputError:
        try:
            return load(path)
        except InputError as error:
            return error

    jobs = (delayed(_judge)(originals, profile, models, content(path), path) for path in files)
    return Parallel(n_jobs=-1, return_as="generator")(jobs)


def _judge(
    known: _Originals, profile: str, models: Models | None, data: bytes | InputError, path: Path
) -> Result | InputError:
    if isinstance(data, InputError):
        return data
    try:
        item = Item.decode(data, str(path))
        verdict = _enrolled(known, profile, models).verify(item.signature)
    except InputError as error:
        return error
    return result_of(item, verdict) | {"source": path.name}


@lru_cache(1)
def _enrolled(known: _Originals, profile: str, models: Models | None) -> Signer:
    signatures = (Item.decode(data, name, json.loads(how)).signature for data, name, how in known)
    return enroll(signatures, profile, models=models or Models())
