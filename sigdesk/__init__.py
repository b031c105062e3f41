"""Tells whether a handwritten signature is the signer's own, and shows why. See docs/api.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sigdesk.engine.signer import Signer, enroll
    from sigdesk.engine.verdict import Verdict
    from sigdesk.formats import Region, find, read
    from sigdesk.fusion.decision import Decision, Policy
    from sigdesk.models import Models
    from sigdesk.signature import Finding, InputError, Scan, Trace

__all__ = [
    "Decision",
    "Finding",
    "InputError",
    "Models",
    "Policy",
    "Region",
    "Scan",
    "Signer",
    "Trace",
    "Verdict",
    "enroll",
    "find",
    "read",
]

_HOMES = ("signature", "models", "fusion.decision", "formats", "engine.signer")


def __getattr__(name: str) -> Any:
    """Imports on first use, so that the command line and the window start quickly."""
    if name in __all__:
        for home in _HOMES:
            if hasattr(module := import_module(f"sigdesk.{home}"), name):
                return getattr(module, name)
    raise AttributeError(f"module 'sigdesk' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
