from dataclasses import replace

import pytest

from sigdesk import Decision, InputError
from sigdesk.counter import log, replays
from sigdesk.counter.desk import Desk
from sigdesk.counter.outcome import Reason
from sigdesk.counter.rules import Rules
from sigdesk.library import Library, LibraryError, audit
from sigdesk.synthesis import alter
from tests.counter.conftest import KEY


def disguised(trace):
    return alter.change_device(alter.rotate(alter.scale(trace, 1.4), 6), rate=133, pressure=False)


def test_a_plain_library_is_refused(tmp_path):
    with Library(tmp_path / "plain") as library, pytest.raises(LibraryError, match="encrypted"):
        Desk(library)


def test_the_customer_is_accepted_and_another_is_not(desk, customer, hand):
    wrong = desk.verify(customer, hand.wrong[0])
    assert (wrong.decision, wrong.reason, wrong.left) == (Decision.REJECT, Reason.MISMATCH, 2)
    right = desk.verify(customer, hand.clear[0])
    assert (right.decision, right.reason, right.left) == (Decision.ACCEPT, Reason.MATCH, 3)
    assert right.advice == "Serve the customer."


def test_nothing_is_judged_without_consent(desk, hand):
    person = desk.library.add_signer("Customer B")
    desk.library.add_samples(person.id, hand.items)
    with pytest.raises(InputError, match="consent"):
        desk.verify(person.id, hand.clear[0])


def test_attempts_run_out_across_restarts(desk, customer, hand, boss):
    for attempt in range(3):
        with Library(desk.library.path, KEY) as again:
            outcome = Desk(again).verify(customer, hand.wrong[attempt])
        assert outcome.left == 2 - attempt
    assert "supervisor" in outcome.advice
    boss.set_rules(Rules(attempts=10))
    with pytest.raises(InputError, match="supervisor"):
        desk.verify(customer, hand.clear[0])
    boss.override(customer, None, "Passport checked")
    assert desk.verify(customer, hand.clear[0]).decision is Decision.ACCEPT


def test_the_last_attempt_cannot_be_had_at_two_counters(desk, customer, hand, boss, monkeypatch):
    boss.set_rules(Rules(attempts=1))
    template = desk.template(customer)

    def meanwhile(_):
        with Library(desk.library.path, KEY) as other:
            Desk(other).verify(customer, hand.wrong[0])
        return template

    monkeypatch.setattr(desk, "template", meanwhile)
    with pytest.raises(InputError, match="no attempts"):
        desk.verify(customer, hand.clear[0])


def test_an_attempt_that_cannot_be_stored_gives_no_verdict(desk, customer, hand, monkeypatch):
    def full(*_, **__):
        raise LibraryError("", "the disk is full")

    before = audit.head(desk.db)
    with monkeypatch.context() as patch, pytest.raises(LibraryError):
        patch.setattr(log, "record", full)
        desk.verify(customer, hand.clear[0])
    assert audit.head(desk.db) == before
    assert not replays.seen(desk.db, customer, hand.clear[0])


@pytest.mark.parametrize("change", [replace, disguised])
@pytest.mark.parametrize("earlier", ["reference", "accepted"])
def test_a_replay_goes_to_a_supervisor(desk, customer, hand, earlier, change):
    assert desk.verify(customer, hand.clear[0]).decision is Decision.ACCEPT
    outcome = desk.verify(
        customer, change(hand.known[2] if earlier == "reference" else hand.clear[0])
    )
    assert (outcome.decision, outcome.reason, outcome.left) == (Decision.REFER, Reason.REPLAY, 0)
    assert not desk.refresh(outcome)


def test_a_replay_is_found_among_many_visits(desk, customer, hand):
    traces = [hand.signer.trace(index) for index in range(100, 161)]
    with desk.db.transaction():
        for trace in traces[:-1]:
            replays.remember(desk.db, customer, trace)
    assert all(replays.seen(desk.db, customer, disguised(traces[i])) for i in (0, 31, 59))
    assert not replays.seen(desk.db, customer, traces[-1])


def test_references_changed_by_another_program_are_noticed(desk, customer):
    before = desk.template(customer)
    assert desk.template(customer) is before
    with Library(desk.library.path, KEY) as other:
        other.remove_samples(customer, [other.samples(customer)[0].id])
    assert len(desk.template(customer).signer.known) == 4
