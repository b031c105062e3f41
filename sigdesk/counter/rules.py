"""What the operator decides: how strict to be, how many attempts, and what customers read."""

from dataclasses import dataclass

from sigdesk.fusion.decision import DEFAULT_POLICY, Policy, Rates
from sigdesk.fusion.scale import Comparison, Scale, load_scale
from sigdesk.models import SHIPPED, Models
from sigdesk.signature import InputError

ENROLLED = 5
MOST_RECENT = 3
ATTEMPTS = range(1, 11)
IDLE_SECONDS = range(5, 301)
MOST_CONSENT = 10_000

STRICTNESS = {
    "lenient": Policy(0.5, -1.5),
    "standard": DEFAULT_POLICY,
    "strict": Policy(1.5, -0.5),
    "very strict": Policy(2.0, -0.3),
}


@dataclass(frozen=True)
class Rules:
    """An empty `consent` stands for the built-in text, which follows `language`."""

    strictness: str = "standard"
    attempts: int = 3
    refresh: bool = True
    idle_seconds: int = 30
    language: str = "en"
    consent: str = ""

    def __post_init__(self) -> None:
        if self.strictness not in STRICTNESS:
            raise InputError(self.strictness, f"choose one of {', '.join(STRICTNESS)}")
        for value, allowed, what in (
            (self.attempts, ATTEMPTS, "attempts"),
            (self.idle_seconds, IDLE_SECONDS, "idle seconds"),
        ):
            if value not in allowed:
                raise InputError("", f"{what} must be {allowed[0]} to {allowed[-1]}")
        if len(self.consent) > MOST_CONSENT:
            raise InputError("", f"the consent text has more than {MOST_CONSENT:,} characters")

    @property
    def policy(self) -> Policy:
        return STRICTNESS[self.strictness]


def pen_scale(references: int = ENROLLED, models: Models = SHIPPED) -> Scale:
    return load_scale(models, "default", Comparison.PEN, references)


def choices(models: Models = SHIPPED) -> dict[str, Rates]:
    """The levels of strictness on offer, with the rates measured for a newly enrolled customer.

    Ratios are bounded, so a level beyond the bounds would never accept, or never reject.
    """
    scales = [pen_scale(ENROLLED + recent, models) for recent in range(MOST_RECENT + 1)]
    upper = min(scale.calibration.upper for scale in scales)
    lower = max(scale.calibration.lower for scale in scales)
    return {
        name: scales[0].rates(policy)
        for name, policy in STRICTNESS.items()
        if lower <= policy.reject and policy.accept <= upper
    }
