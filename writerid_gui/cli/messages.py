"""Plain output. Results go to stdout, everything else to stderr."""

import json
import re
import sys

from writerid_gui.paths import readable

# Names come from anywhere. An escape sequence in one could redraw the terminal, and a direction
# override could reverse the words after it.
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def printable(text: object) -> str:
    return _CONTROL.sub("?", readable(str(text)))


def say(text: str = "") -> None:
    print(printable(text))


def tell(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)


def complain(text: str) -> None:
    tell(f"writerid: {text}")


def say_json(value: object) -> None:
    print(json.dumps(value), flush=True)


def place(file: object, page: int | None) -> str:
    name = str(file).replace("\n", "?")
    return f"{name}, page {page}" if page else name
