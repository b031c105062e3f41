"""The supervisor's passphrase, and what it opens."""

import hashlib
import hmac
import math
import secrets
import time
import unicodedata
from dataclasses import asdict
from pathlib import Path
from typing import Any

from sigdesk.counter import attempts, drift, log
from sigdesk.counter.attempts import Standing
from sigdesk.counter.desk import Desk
from sigdesk.counter.enrolment import Enrolment
from sigdesk.counter.export import export_customer
from sigdesk.counter.folders import Imported, import_customers
from sigdesk.counter.log import Event
from sigdesk.counter.rules import Rules, choices
from sigdesk.counter.tables import setting, store_setting
from sigdesk.fusion.decision import Decision
from sigdesk.library import PassphraseError, Person, Sample, maintenance
from sigdesk.progress import Progress, silent
from sigdesk.signature import InputError

# Stored with each hash, so that it can be raised later.
COST = {"n": 2**15, "r": 8, "p": 3}
FREE_GUESSES = 5
WAIT_SECONDS = 30
MOST_REASON = 300


def appointed(desk: Desk) -> bool:
    return bool(setting(desk.db, "supervisor"))


def appoint(desk: Desk, passphrase: str) -> None:
    """Set the supervisor's passphrase, in place of any other. Only its salted hash is kept."""
    maintenance.require_passphrase(passphrase)
    lock: dict[str, Any] = {"salt": secrets.token_hex(16), "cost": COST}
    lock["scrypt"] = _hashed(passphrase, lock)
    with desk.db.transaction():
        note = f"The supervisor's passphrase was {'replaced' if appointed(desk) else 'set'}"
        store_setting(desk.db, "supervisor", lock)
        store_setting(desk.db, "guesses", {})
        log.record(desk.db, Event.SUPERVISOR, None, note)


class Supervisor:
    """To hold one is to have given the passphrase. Making one takes a fraction of a second."""

    def __init__(self, desk: Desk, passphrase: str) -> None:
        self.desk = desk
        self._library = desk.library
        db = self._db = desk.db
        lock, guesses = setting(db, "supervisor"), setting(db, "guesses")
        if not lock:
            raise PassphraseError(db.path, "no supervisor yet; run `sigdesk counter supervisor`")
        wrong, since = guesses.get("wrong", 0), time.time() - guesses.get("time", 0)
        if wrong >= FREE_GUESSES and 0 <= since < WAIT_SECONDS:
            wait = math.ceil(WAIT_SECONDS - since)
            raise PassphraseError("", f"too many wrong passphrases; wait {wait} seconds")
        if not hmac.compare_digest(_hashed(passphrase, lock), lock["scrypt"]):
            with db.transaction():
                store_setting(db, "guesses", {"wrong": wrong + 1, "time": time.time()})
                log.record(db, Event.SUPERVISOR, None, "A wrong passphrase was given")
            raise PassphraseError("", "this is not the supervisor's passphrase")
        if wrong:
            store_setting(db, "guesses", {})

    def set_rules(self, rules: Rules) -> None:
        if rules.strictness not in choices():
            raise InputError(rules.strictness, "no signature can reach this level of strictness")
        with self._db.transaction():
            before, after = asdict(self.desk.rules), asdict(rules)
            changes = [
                "consent text" if key == "consent" else f"{key.replace('_', ' ')} {value}".lower()
                for key, value in after.items()
                if value != before[key]
            ]
            if changes:
                store_setting(self._db, "rules", after)
                note = f"Policy changed: {', '.join(changes)}"
                log.record(self._db, Event.SUPERVISOR, None, note, rules=after)

    def override(self, customer: int, decision: Decision | None, reason: str) -> None:
        """Accept or reject the customer, or with None let them sign again.

        One who is rejected stays held. No override ever changes the references.
        """
        reason = " ".join(reason.split())
        if not reason or len(reason) > MOST_REASON:
            raise InputError("", f"give a reason, in at most {MOST_REASON} characters")
        with self._db.transaction():
            self._library.signer(customer)
            attempts.store(self._db, customer, Standing(held=decision is Decision.REJECT))
            note = reason if decision else f"New attempts allowed: {reason}"
            log.record(self._db, Event.OVERRIDE, customer, note, decision=decision or "")

    def references(self, customer: int) -> list[Sample]:
        """Looking is logged."""
        log.record(self._db, Event.REFERENCES, customer, "Viewed by a supervisor")
        return self._library.samples(customer)

    def undo_update(self, customer: int, sample: int) -> None:
        drift.undo(self._library, customer, sample)

    def enrol_again(self, person: Person) -> Enrolment:
        return Enrolment(self._library, person.name, person.number, person.id, replaces=True)

    def import_customers(
        self, root: Path, consent_note: str = "", progress: Progress = silent
    ) -> list[Imported]:
        return import_customers(self._library, root, consent_note, progress)

    def export(self, customer: int, target: Path) -> None:
        export_customer(self._library, customer, target)

    def erase(self, customer: int) -> None:
        self.desk.forget()
        maintenance.erase(self._library, [customer])


def _hashed(passphrase: str, lock: dict[str, Any]) -> str:
    secret = unicodedata.normalize("NFKC", passphrase).encode(errors="replace")
    salt = bytes.fromhex(lock["salt"])
    return hashlib.scrypt(secret, salt=salt, maxmem=2**28, **lock["cost"]).hex()
