"""How often a customer has signed in vain since they were last accepted."""

from dataclasses import dataclass

from sigdesk.library.database import Database


@dataclass(frozen=True)
class Standing:
    """One who is `held` signs no more until a supervisor has seen them, whatever the limit."""

    failed: int = 0
    held: bool = False

    def left(self, limit: int) -> int:
        return 0 if self.held else max(0, limit - self.failed)


def standing(db: Database, customer: int) -> Standing:
    rows = db.rows("SELECT failed, held FROM counter_standing WHERE signer = ?", (customer,))
    return next((Standing(failed, bool(held)) for failed, held in rows), Standing())


def store(db: Database, customer: int, now: Standing) -> None:
    db.run(
        "INSERT OR REPLACE INTO counter_standing VALUES (?, ?, ?)", (customer, now.failed, now.held)
    )
