import csv
import json
import time
from dataclasses import replace
from datetime import date, timedelta
from zipfile import ZipFile

import pytest

from sigdesk import Decision, InputError
from sigdesk.counter import log, rules, supervisor
from sigdesk.counter.rules import Rules
from sigdesk.counter.supervisor import Supervisor, appoint
from sigdesk.counter.tables import setting
from sigdesk.library import PassphraseError, maintenance
from sigdesk.library.schema import Schema
from tests.counter.conftest import SUPERVISOR


def today(desk, *filters):
    return log.filtered(log.of_day(desk.db, date.today()), *filters)


def test_the_passphrase_is_kept_as_a_salted_hash(desk):
    first = setting(desk.db, "supervisor")
    appoint(desk, SUPERVISOR)
    assert setting(desk.db, "supervisor")["scrypt"] != first["scrypt"]
    assert SUPERVISOR not in json.dumps(first)
    with pytest.raises(PassphraseError, match="at least"):
        appoint(desk, "short")


def test_guessing_is_logged_and_slowed(desk, monkeypatch):
    for _ in range(supervisor.FREE_GUESSES):
        with pytest.raises(PassphraseError, match="not the supervisor's"):
            Supervisor(desk, "a guess")
    assert len(today(desk, "", "wrong passphrase")) == supervisor.FREE_GUESSES
    with pytest.raises(PassphraseError, match="wait"):
        Supervisor(desk, SUPERVISOR)
    later = time.time() + supervisor.WAIT_SECONDS
    monkeypatch.setattr(time, "time", lambda: later)
    Supervisor(desk, SUPERVISOR)
    assert not setting(desk.db, "guesses")


def test_only_levels_within_the_bounds_are_offered(boss, monkeypatch):
    scale = rules.pen_scale()
    narrow = replace(scale, calibration=replace(scale.calibration, lower=-1.2, upper=1.6))
    monkeypatch.setattr(rules, "pen_scale", lambda *_: narrow)
    assert rules.choices() == {n: scale.rates(rules.STRICTNESS[n]) for n in ("standard", "strict")}
    with pytest.raises(InputError, match="reach"):
        boss.set_rules(Rules("very strict"))


def test_the_default_level_is_on_offer():
    assert Rules().strictness in rules.choices()


@pytest.mark.parametrize(
    "bad", [{"strictness": "lax"}, {"attempts": 0}, {"idle_seconds": 1}, {"consent": "x" * 10_001}]
)
def test_impossible_rules_are_refused(bad):
    with pytest.raises(InputError):
        Rules(**bad)


def test_an_override_needs_a_reason_and_is_logged(desk, customer, boss):
    with pytest.raises(InputError, match="reason"):
        boss.override(customer, Decision.ACCEPT, "  ")
    boss.override(customer, Decision.REJECT, "No identification")
    assert desk.attempts_left(customer) == 0
    [line] = today(desk, "override")
    assert (line.customer, line.decision, line.note) == (
        "Customer A",
        "reject",
        "No identification",
    )


def test_the_log_is_filtered_and_exported(desk, customer, hand, boss, tmp_path):
    desk.verify(customer, hand.wrong[0])
    desk.verify(customer, hand.clear[0])
    boss.override(customer, Decision.ACCEPT, "=1+1")
    assert [line.event for line in today(desk, "accept", "customer a")] == ["signature", "override"]
    assert not today(desk, "", "nobody")
    assert not log.of_day(desk.db, date.today() - timedelta(1))
    log.export(desk.db, today(desk, "", "1001"), tmp_path / "day.csv")
    rows = list(csv.DictReader((tmp_path / "day.csv").read_text("utf-8-sig").splitlines()))
    assert [row["decision"] for row in rows] == ["", "reject", "accept", "accept"]
    assert float(rows[1]["log10_lr"]) < 0 and rows[3]["note"] == "'=1+1"


def test_no_export_overwrites_the_library(desk, customer, boss):
    with pytest.raises(InputError, match="library itself"):
        log.export(desk.db, [], desk.library.path)
    with pytest.raises(InputError, match="library itself"):
        boss.export(customer, desk.library.path)
    assert not maintenance.check(desk.library)


def test_an_export_has_all_of_one_customer_and_nothing_else(desk, customer, hand, boss, tmp_path):
    other = desk.library.add_signer("Customer B").id
    notes = (
        "CREATE TABLE file (id INTEGER PRIMARY KEY, signer REFERENCES signer ON DELETE CASCADE)",
        "CREATE TABLE note (file REFERENCES file (id) ON DELETE CASCADE, text)",
        f"INSERT INTO file VALUES (1, {customer}), (2, {other})",
        "INSERT INTO note VALUES (1, 'about A'), (2, 'about Customer B')",
    )
    desk.db.require(Schema("notes", (notes,)))
    desk.verify(customer, hand.wrong[0])
    desk.library.remove_samples(customer, [1])
    boss.export(customer, target := tmp_path / "customer.zip")
    with ZipFile(target) as archive:
        held = json.loads(text := archive.read("customer.json"))
        assert [archive.read(s["file"]) for s in held["sample"]].count(hand.items[0].data) == 1
    assert len(held["sample"]) == 5 and b"Customer B" not in text
    assert held["counter_consent"][0]["text"] == "I agree." and held["note"][0]["text"] == "about A"
    assert held["counter_standing"][0]["failed"] == len(held["counter_outline"]) == 1
    assert held["audit"][-2]["detail"]["decision"] == "reject"
    assert target.stat().st_mode & 0o077 == 0
