"""What the clerk is told. It gives no score and no detail, which would coach a forger."""

from dataclasses import dataclass
from enum import StrEnum

from sigdesk.fusion.decision import Decision
from sigdesk.library import Item


class Reason(StrEnum):
    MATCH = "The signature matches this customer's own."
    SIMPLE = "The signature matches, but it is so simple that it is easy to imitate."
    UNCLEAR = "The signature is neither clearly this customer's nor clearly not."
    OTHER_DEVICE = "The signature is unclear, and was not made with the device used at enrolment."
    POOR_REFERENCES = "The signatures on file are too few, or too unlike each other, to decide."
    STRAYED = "The signature is like recent ones, but has moved far from those enrolled."
    REPLAY = "This is a copy of an earlier signature. Nobody signs twice exactly alike."
    MISMATCH = "The signature does not match this customer's own."


@dataclass(frozen=True, eq=False)
class Outcome:
    """`left` is how many attempts remain. One that `refreshes` may join the references."""

    customer: int
    item: Item
    decision: Decision
    reason: Reason
    left: int
    refreshes: bool

    @property
    def advice(self) -> str:
        if self.reason is Reason.SIMPLE:
            return "Serve the customer. If much is at stake, ask for identification too."
        if self.decision is Decision.ACCEPT:
            return "Serve the customer."
        if not self.left:
            return "Do not serve yet. Call a supervisor."
        if self.decision is Decision.REFER:
            return "Ask the customer to sign again, in their usual way."
        return "Do not serve. Check that you chose the right customer; they may sign again."
