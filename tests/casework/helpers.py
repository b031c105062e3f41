"""Practice items and cases for the tests of casework, its report, its commands and its page."""

from functools import cache

import pypdfium2

from sigdesk.casework.case import Details, Role
from sigdesk.library import Item
from sigdesk.synthesis import alter, practice_signer

HAND = practice_signer(1)


@cache
def pen(index):
    return Item.capture(HAND.trace(index), f"pen-{index}")


@cache
def forged_pen(index):
    return Item.capture(HAND.forged_trace(index), f"forged-{index}")


@cache
def scan(index):
    return Item.capture(HAND.scan(index), f"scan-{index}")


def copied(item, stem="copy"):
    return Item.capture(alter.rotate(alter.scale(item.signature, 0.8), 6), stem)


def start(cases, known=(), questioned=(), identifier="2027-001", **details):
    case = cases.create(Details(identifier, **details))
    cases.add(case, Role.KNOWN, known)
    cases.add(case, Role.QUESTIONED, questioned)
    return case


def start_by_pen(cases, **details):
    """K1 to K4, the genuine Q1 and the forged Q2."""
    return start(cases, [pen(n) for n in range(4)], [pen(6), forged_pen(0)], **details)


def saved(folder, *items):
    folder.mkdir(exist_ok=True)
    for item in items:
        (folder / item.source).write_bytes(item.data)
    return folder


def pages_of(path):
    """Each page's text, with every run of white space as one space."""
    with pypdfium2.PdfDocument(path) as document:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in document]
