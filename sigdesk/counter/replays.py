"""Outlines of all that a customer has signed here, by which a replay of any of it is known."""

import numpy as np

from sigdesk.library.database import Database
from sigdesk.pen.copies import fingerprint, same
from sigdesk.signature import Trace

# Only this many are compared closely, so that years of visits do not slow the verdict.
_NEAREST = 24
_STORED = "<i2"


def remember(db: Database, customer: int, trace: Trace) -> None:
    points = np.array(fingerprint(trace), _STORED).tobytes()
    db.run("INSERT INTO counter_outline VALUES (?, ?)", (customer, points))


def seen(db: Database, customer: int, trace: Trace) -> bool:
    rows = db.rows("SELECT points FROM counter_outline WHERE signer = ?", (customer,))
    if not rows:
        return False
    outline = fingerprint(trace)
    earlier = np.array([np.frombuffer(points, _STORED) for (points,) in rows])
    # Nearest by what is left of each after the best affine map of this one onto it.
    basis, _ = np.linalg.qr(np.reshape(outline, (-1, 2)))
    paths = earlier.reshape(len(earlier), -1, 2).astype(float)
    left = np.square(paths - basis @ (basis.T @ paths)).sum(axis=(1, 2))
    return any(same(outline, earlier[index].tolist()) for index in np.argsort(left)[:_NEAREST])
