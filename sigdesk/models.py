"""A folder of trained models: the shipped one, or one that `sigdesk train` wrote."""

import hashlib
import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sigdesk.signature import InputError

_PACKAGE = Path(__file__).parent
# A wheel carries the folder inside the package, a checkout beside it.
RESOURCES = (_PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent) / "resources"


@dataclass(frozen=True)
class Models:
    """Each file is read once per process, and again when it has been rewritten."""

    folder: Path = RESOURCES / "models"

    def arrays(self, name: str) -> dict[str, NDArray[Any]]:
        """The arrays of `name`.npz."""
        return _arrays(*self._stamped(f"{name}.npz"))

    def table(self, name: str) -> Any:
        """The content of `name`.json."""
        return _table(*self._stamped(f"{name}.json"))

    def run(self, name: str, *inputs: NDArray[Any]) -> list[NDArray[np.float32]]:
        """The outputs of the network `name`.onnx, computed on one core."""
        network = _network(*self._stamped(f"{name}.onnx"))
        names = (entry.name for entry in network.get_inputs())
        return network.run(None, dict(zip(names, inputs, strict=True)))

    @property
    def version(self) -> str:
        """A short digest of every model file, for reports and caches."""
        files = sorted(p.name for p in self.folder.iterdir() if p.suffix in _SUFFIXES)
        return _digest(tuple(self._stamped(name) for name in files))

    def _stamped(self, file: str) -> tuple[Path, int]:
        path = self.folder / file
        try:
            return path, path.stat().st_mtime_ns
        except OSError as error:
            raise InputError(path, "this model is missing; `sigdesk train` builds it") from error


SHIPPED = Models()
_SUFFIXES = {".npz", ".json", ".onnx"}


@cache
def _arrays(path: Path, _stamp: int) -> dict[str, NDArray[Any]]:
    with np.load(path) as archive:
        return dict(archive)


@cache
def _table(path: Path, _stamp: int) -> Any:
    return json.loads(path.read_bytes())


@cache
def _network(path: Path, _stamp: int) -> Any:
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = False  # it would keep the memory of the largest page
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


@cache
def _digest(files: tuple[tuple[Path, int], ...]) -> str:
    digest = hashlib.sha256()
    for path, _ in files:
        digest.update(path.read_bytes())
    return digest.hexdigest()[:12]
