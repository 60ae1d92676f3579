"""A figure's held data as text, such as a trained network, for when Back has to load the page again."""

import pickle
from binascii import a2b_base64, b2a_base64
from contextlib import suppress

from pycore.drawing.session import Session

_MOST_BYTES = 500_000


def take(session: Session) -> str | None:
    """None while it is moving, or if the data is too large or cannot be pickled."""
    if not session.moving:
        with suppress(pickle.PicklingError, AttributeError, TypeError, RecursionError):
            data = pickle.dumps({name: session.state[name] for name in session.figure.held})
            return b2a_base64(data).decode() if len(data) <= _MOST_BYTES else None
    return None


def restore(session: Session, snapshot: str) -> None:
    """Only for what `take` gave in the figures' worker: a pickle can run code."""
    # The figure's code may have been published anew since, in which case it starts afresh.
    with suppress(Exception):
        state = session.state | pickle.loads(a2b_base64(snapshot))
        session.figure.scene(state)
        session.state = state


def is_due(before: Session, after: Session) -> bool:
    held = after.figure.held
    replaced = any(before.state[name] is not after.state[name] for name in held)
    return replaced or (bool(held) and before.moving)
