"""The catalogue of scan experts that go past the paper, and those that `default` fuses."""

from sigdesk.expert import Expert
from sigdesk.scan.experts import CLASSIC

EXPERTS: dict[str, Expert] = {}
DEFAULT = CLASSIC
