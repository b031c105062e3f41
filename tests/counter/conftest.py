from functools import cache
from itertools import islice

import pytest

from sigdesk.counter import consent, supervisor
from sigdesk.counter.consent import Consent
from sigdesk.counter.desk import Desk
from sigdesk.counter.template import Template
from sigdesk.library import Item, Library
from sigdesk.synthesis import practice_signer

# A raw key, which spares each test the slow derivation of one from a passphrase.
KEY = f"x'{'5a' * 32}'"
SUPERVISOR = "only the supervisor"


class Hand:
    """Signatures that are clear cases, whichever models are shipped."""

    def __init__(self, number):
        self.signer = practice_signer(number)
        self.known = [self.signer.trace(index) for index in range(5)]
        self.items = [Item.capture(trace, f"known-{i}") for i, trace in enumerate(self.known)]
        template = Template(self.known)
        fresh = map(self.signer.trace, range(5, 40))
        self.clear = list(islice((t for t in fresh if template.judge(t).clear), 6))
        self.wrong = [practice_signer(number + 20).trace(index) for index in range(4)]


the_hand = cache(lambda: Hand(1))


@pytest.fixture
def hand():
    return the_hand()


@pytest.fixture
def desk(tmp_path, monkeypatch):
    monkeypatch.setattr(supervisor, "COST", {"n": 16, "r": 1, "p": 1})
    with Library(tmp_path / "counter.sigdesk", KEY) as library:
        opened = Desk(library)
        supervisor.appoint(opened, SUPERVISOR)
        yield opened


@pytest.fixture
def boss(desk):
    return supervisor.Supervisor(desk, SUPERVISOR)


@pytest.fixture
def customer(desk, hand):
    """The id of Customer A, number 1001, who has consented and has five signatures on file."""
    person = desk.library.add_signer("Customer A", "1001")
    desk.library.add_samples(person.id, hand.items)
    consent.record(desk.db, person.id, Consent("I agree."))
    return person.id
