"""What an evaluation can be asked to do with the scores. Light enough for `sigdesk --help`."""

from enum import StrEnum

MOST_FOLDS = 20


class Joining(StrEnum):
    """How the experts' scores become one."""

    SHIPPED = "shipped"  # the profile's weights and calibration, as in a verdict
    SUM = "sum"
    MAX = "max"
    COARSE = "coarse"  # weights searched in steps of a fifth
    PRECISE = "precise"  # and then of a fiftieth
    PER_SIGNER = "per-signer"


class Normalisation(StrEnum):
    """What each expert's score is measured from, signer by signer."""

    NONE = "none"
    TARGET = "target"  # the references' own scores, each left out in turn
    IMPOSTOR = "impostor"  # the scores of other writers' signatures
    BOTH = "both"


def needs_left_out(rule: Joining | None, normalisation: Normalisation) -> bool:
    return rule is Joining.PER_SIGNER or normalisation in (Normalisation.TARGET, Normalisation.BOTH)


def needs_impostors(rule: Joining | None, normalisation: Normalisation) -> bool:
    uses_them = normalisation in (Normalisation.IMPOSTOR, Normalisation.BOTH)
    return rule is Joining.PER_SIGNER or uses_them
