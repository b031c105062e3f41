from dataclasses import replace
from datetime import timedelta

import pytest

from sigdesk import Decision, InputError
from sigdesk.counter import drift
from sigdesk.counter.rules import MOST_RECENT, Rules
from sigdesk.counter.template import Template
from sigdesk.library import Item, maintenance


@pytest.fixture
def updates(desk, customer, hand, monkeypatch):
    """The ids of one update more than are kept, oldest first."""
    monkeypatch.setattr(drift, "SPACING", timedelta())
    for trace in hand.clear[: MOST_RECENT + 1]:
        assert drift.refresh(desk.library, customer, Item.capture(trace, "visit"))
    return [update.sample for update in drift.updates(desk.library, customer)]


def in_use(desk, customer):
    return [sample.id for sample in desk.library.samples(customer)]


def test_a_clear_accept_refreshes_once_a_sitting(desk, customer, hand):
    assert desk.refresh(desk.verify(customer, hand.clear[0]))
    assert len(desk.template(customer).signer.known) == 6
    assert not drift.refresh(desk.library, customer, Item.capture(hand.clear[1], "visit"))


def test_nothing_else_refreshes(desk, customer, hand, boss):
    assert not desk.refresh(desk.verify(customer, hand.wrong[0]))
    second_try = desk.verify(customer, hand.clear[0])
    assert second_try.decision is Decision.ACCEPT and not desk.refresh(second_try)
    boss.set_rules(Rules(refresh=False))
    assert not desk.refresh(desk.verify(customer, hand.clear[1]))
    assert len(in_use(desk, customer)) == 5


def test_the_originals_stay_and_the_oldest_update_gives_way(desk, customer, updates):
    assert in_use(desk, customer) == [1, 2, 3, 4, 5, *updates[1:]]


def test_each_update_can_be_undone(desk, customer, boss, updates):
    boss.undo_update(customer, updates[2])
    assert in_use(desk, customer)[5:] == [u for u in updates if u != updates[2]]
    with pytest.raises(InputError, match="already"):
        boss.undo_update(customer, updates[2])
    for update in set(updates) - {updates[2]}:
        boss.undo_update(customer, update)
    assert in_use(desk, customer) == [1, 2, 3, 4, 5]
    assert not maintenance.check(desk.library)


def test_an_undone_update_never_comes_back(desk, customer, boss, updates):
    boss.undo_update(customer, updates[0])
    boss.undo_update(customer, updates[-1])
    assert in_use(desk, customer)[5:] == updates[1:-1]


def test_recent_references_alone_carry_no_accept(hand):
    """Even had a forger's signatures got in, the originals would stop the next one."""
    judgement = Template(hand.known, hand.wrong[:3]).judge(hand.wrong[3])
    assert judgement.decision is not Decision.ACCEPT and not judgement.clear
    accepted = Template(hand.known).judge(hand.clear[0])
    assert accepted.clear
    assert replace(accepted, anchor=0.3).decision is Decision.REFER
    weakly = replace(accepted, anchor=0.7)
    assert weakly.decision is Decision.ACCEPT and not weakly.clear
