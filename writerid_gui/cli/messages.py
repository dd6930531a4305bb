"""Plain output. Results go to stdout, everything else to stderr."""

import json
import re
import sys

# File names come from anywhere, and an escape sequence in one could redraw the terminal.
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def printable(text: object) -> str:
    return _CONTROL.sub("?", str(text))


def say(text: str = "") -> None:
    print(printable(text))


def tell(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)


def complain(text: str) -> None:
    tell(f"writerid: {text}")


def say_json(value: object) -> None:
    print(json.dumps(value), flush=True)


def place(file: object, page: int | None) -> str:
    return f"{file}, page {page}" if page else str(file)
