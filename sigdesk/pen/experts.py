"""The catalogue of experts for timed pen traces, and which of them each profile fuses."""

from sigdesk.expert import Expert

_PARZEN = "sigdesk.pen.parzen:Parzen"
_HMM = "sigdesk.pen.hmm:Hmm"

_CATALOGUE = (
    Expert(
        "warping",
        "Time warping",
        "What still differs in shape, speed, pressure and rhythm once the signatures are brought "
        "into step, counted most where this signer is steadiest.",
        "sigdesk.pen.warping:Warping",
    ),
    Expert(
        "sequence",
        "Learned movement",
        "A small network describes each moment of the movement. Each is compared with the known "
        "signatures, in step and with the most similar moment nearby.",
        "sigdesk.pen.network:Learned",
    ),
    Expert(
        "parzen",
        "Global features",
        "Parzen windows on the 40 best of 100 measures of the whole signature, such as its "
        "duration, speed and proportions.",
        _PARZEN,
    ),
    Expert(
        "hmm",
        "Hidden Markov model",
        "How likely the course of 14 time functions is under a model of the signer, against how "
        "likely the signer's own signatures are.",
        _HMM,
    ),
    Expert(
        "hmm-raw",
        "Hidden Markov model, unnormalised",
        "The same likelihood without regard to how consistent this signer is.",
        _HMM,
        {"normalised": False},
    ),
    Expert(
        "parzen-subset",
        "Global features, selected subset",
        "Parzen windows on the measures that forward selection found to work best together.",
        _PARZEN,
        {"order": "subset", "count": 100},
    ),
    *(
        Expert(
            f"parzen-{count}",
            f"Global features, best {count}",
            f"Parzen windows on the {count} best-ranked measures of the whole signature.",
            _PARZEN,
            {"count": count},
        )
        for count in range(10, 101, 10)
    ),
)

EXPERTS = {expert.name: expert for expert in _CATALOGUE}
CLASSIC = ("parzen", "hmm")
DEFAULT = ("warping", "sequence")
