"""What an expert is: it builds a template from known signatures and scores a questioned one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pkgutil import resolve_name
from typing import Any, Protocol

from sigdesk.models import Models
from sigdesk.signature import Signature


class Abstain(Exception):
    """This expert cannot judge these signatures. The message says why, in plain words."""


@dataclass(frozen=True)
class Opinion[E]:
    """One expert's view of one questioned signature.

    `score` is finite, higher for more genuine, and comparable across signers. `explanation` is a
    frozen dataclass of the very arrays that gave the score. `remarks` are whole sentences for a
    lay reader, most telling first, and only about what stands out.
    """

    score: float
    explanation: E
    remarks: tuple[str, ...] = ()


class Template(Protocol):
    """What an expert keeps of a signer. Scoring never changes it."""

    def compare(self, questioned: Any, /) -> Opinion[Any]: ...


@dataclass(frozen=True)
class Expert:
    """A catalogue entry. Its code is imported on first use, which keeps start-up short.

    `template` names a class as "module:Class", called with the known signatures, the models and
    the `options`. `title` and `about` are shown to users.
    """

    name: str
    title: str
    about: str
    template: str
    options: Mapping[str, Any] = field(default_factory=dict)

    def enroll(self, known: Sequence[Signature], models: Models) -> Template:
        return resolve_name(self.template)(known, models, **self.options)
