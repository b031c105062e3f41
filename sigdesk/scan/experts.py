"""The experts of Yılmaz and Yanıkoğlu (2016). Their pictures are `ZoneExplanation` in
sigdesk.scan.zones and `SiftExplanation` in sigdesk.scan.sift_votes.
"""

from collections.abc import Iterator

from sigdesk.expert import Expert

CLASSIC = (
    "hog-cartesian",
    "hog-polar",
    "lbp-2f-fusion",
    "sift-th",
    "gsvm-hog-cartesian",
    "gsvm-hog-polar",
    "gsvm-lbp",
)

_GROUPS = ("3x3", "5x5a", "5x5b", "7x7a", "7x7b", "7x7c")
_SELECTIONS = {
    "best": "the 32 patterns whose frequency differs most in forgeries",
    "n32": "the 32 patterns that rank next after the best",
    "min": "the 32 patterns whose frequency differs least in forgeries",
}


def _signer(name: str, title: str, about: str, *descriptors: str, joined: bool = False) -> Expert:
    options = {"descriptors": descriptors or (name,), "joined": joined}
    return Expert(name, title, about, "sigdesk.scan.usvm:SignerSvms", options)


def _selected() -> Iterator[Expert]:
    for selection, patterns in _SELECTIONS.items():
        suffix, label = ("", "") if selection == "best" else (f"-{selection}", f" {selection}")
        yield _signer(
            f"lbp-2{suffix}",
            f"Ink texture (LBP-2{label})",
            f"Counts, among each pixel's eight neighbours, {patterns}.",
            f"lbp-3x3-{selection}",
        )
        yield _signer(
            f"lbp-2f{suffix}",
            f"Ink texture (LBP-2F{label})",
            f"Counts, in six groups of neighbours up to three pixels away, {patterns}.",
            *(f"lbp-{group}-{selection}" for group in _GROUPS),
        )


def _global() -> Iterator[Expert]:
    for name, descriptor, subject, method in (
        ("hog-cartesian", "hog-cartesian", "stroke directions", "HOG"),
        ("hog-polar", "hog-polar", "stroke directions by sector", "polar HOG"),
        ("lbp", "lbp-5x5a-best", "ink texture", "LBP"),
    ):
        for aligned in (True, False):
            yield Expert(
                f"gsvm-{name}" + ("" if aligned else "-unaligned"),
                f"Change in {subject} (global {method}{'' if aligned else ', unaligned'})",
                f"Asks whether the change in {subject} is like a writer's own or like a forger's,"
                f" as learned from {'aligned' if aligned else 'unaligned'} pairs by other people.",
                "sigdesk.scan.gsvm:GlobalSvm",
                {"descriptor": descriptor, "aligned": aligned},
            )


def _sift(name: str, about: str, template: str) -> Expert:
    title = f"Matching details ({name.upper()})"
    return Expert(name, title, about, f"sigdesk.scan.sift_votes:{template}")


_CATALOGUE = (
    _signer(
        "hog-cartesian",
        "Stroke directions (HOG)",
        "Compares the directions of the strokes in overlapping rectangles, coarse to fine.",
    ),
    _signer(
        "hog-polar",
        "Stroke directions by sector (polar HOG)",
        "Compares the directions of the strokes in rings and sectors round five points.",
    ),
    _signer(
        "lbp-2f-fusion",
        "Ink texture (LBP-2F fusion)",
        "Compares the small patterns of ink and paper along the strokes, at three distances.",
        *(f"lbp-{group}-{selection}" for selection in _SELECTIONS for group in _GROUPS),
    ),
    _sift(
        "sift-th",
        "Finds the same details in both signatures, and weighs how they have turned and moved.",
        "TransformationHistogram",
    ),
    *_global(),
    _sift(
        "sift-mp",
        "The share of matching details that agree on one turn and shift.",
        "MatchPercentage",
    ),
    _sift(
        "sift-mr",
        "How many matching details agree on one turn and shift, against the known signatures' own.",
        "MatchRatio",
    ),
    _signer(
        "lbp-0-global",
        "Ink texture (LBP-0, global)",
        "Counts every pattern of a pixel's eight neighbours, over the whole signature.",
    ),
    _signer(
        "lbp-0",
        "Ink texture (LBP-0)",
        "Counts every pattern of a pixel's eight neighbours, zone by zone.",
    ),
    _signer(
        "lbp-1",
        "Ink texture (LBP-1)",
        "Counts the patterns of a pixel's four side neighbours and four corner neighbours apart.",
    ),
    *_selected(),
    *(
        _signer(
            f"lbp-{group}",
            f"Ink texture (LBP-2F 5x5, {order} group)",
            f"Counts the best patterns in the {order} group of neighbours two pixels away.",
            f"lbp-{group}-best",
        )
        for group, order in (("5x5a", "first"), ("5x5b", "second"))
    ),
    *(
        _signer(
            f"joined-{name}",
            f"Joined features ({title})",
            f"One classifier on the features of {title} together, instead of one for each.",
            *descriptors,
            joined=True,
        )
        for name, title, *descriptors in (
            ("hog-cartesian-lbp-2", "HOG and LBP-2", "hog-cartesian", "lbp-3x3-best"),
            ("hog-polar-lbp-2", "polar HOG and LBP-2", "hog-polar", "lbp-3x3-best"),
            ("lbp-5x5", "both 5x5 groups", "lbp-5x5a-best", "lbp-5x5b-best"),
        )
    ),
)
EXPERTS = {expert.name: expert for expert in _CATALOGUE}
