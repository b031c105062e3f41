"""What a customer agreed to, and when."""

from dataclasses import dataclass, field
from datetime import datetime

from sigdesk.counter import log
from sigdesk.library import audit
from sigdesk.library.database import Database


@dataclass(frozen=True)
class Consent:
    """`text` is what the screen showed, or else the operator's note of how consent was given."""

    text: str
    on_screen: bool = True
    time: str = field(default_factory=audit.now)

    @property
    def moment(self) -> datetime:
        return datetime.fromisoformat(self.time).astimezone()


def record(db: Database, customer: int, consent: Consent) -> None:
    with db.transaction():
        db.run(
            "INSERT INTO counter_consent VALUES (?, ?, ?, ?)",
            (customer, consent.time, consent.text, consent.on_screen),
        )
        how = "Agreed on the screen" if consent.on_screen else "Stated by the operator"
        log.record(db, log.Event.CONSENT, customer, how, text=consent.text)


def latest(db: Database, customer: int) -> Consent | None:
    rows = db.rows(
        "SELECT text, on_screen, time FROM counter_consent WHERE signer = ? ORDER BY rowid DESC",
        (customer,),
    )
    return next((Consent(text, bool(on_screen), time) for text, on_screen, time in rows), None)
