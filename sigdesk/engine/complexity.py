"""How much there is to imitate in a signature."""

from dataclasses import dataclass

from sigdesk.engine.references import as_ink
from sigdesk.scan.centreline import turns
from sigdesk.signature import Signature

# About a twentieth of the corpora's signers fall below the first, and half below the second.
_LOW, _HIGH = 9.0, 26.0


@dataclass(frozen=True)
class Complexity:
    """`turns` counts the half turns that the line makes: a plain circle has two."""

    turns: float

    @property
    def too_simple(self) -> bool:
        return self.turns < _LOW

    @property
    def level(self) -> str:
        return "low" if self.too_simple else "moderate" if self.turns < _HIGH else "high"


def complexity(signature: Signature) -> Complexity:
    """From the shape alone, so that it means the same on paper and by pen."""
    return Complexity(turns(as_ink(signature)))
