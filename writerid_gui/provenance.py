"""Who, when, and identifiers that say nothing about a person."""

import getpass
import uuid
from datetime import datetime


def now() -> datetime:
    """Local time with its offset from UTC, to the second."""
    return datetime.now().astimezone().replace(microsecond=0)


def user() -> str:
    """The operating system's account name."""
    try:
        return getpass.getuser()
    except (OSError, KeyError):  # an account with no name, as in some containers
        return "unknown"


def new_id() -> str:
    """A random id of 32 hexadecimal digits."""
    return uuid.uuid4().hex
