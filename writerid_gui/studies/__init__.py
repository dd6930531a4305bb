"""Kinds of examination that each lie in one package. Listing it here is all that one needs.

Each layer loads its own module of the package: `study` has STUDIES, TOPICS and MAY_LEAVE for the
case, `annex` has ANNEXES for the report, and `tool` has TOOLS for the window. It may leave out
any of them.
"""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

PACKAGES: tuple[str, ...] = ("writerid_gui.studies.signatures", "writerid_gui.studies.entries")


def declared(module: str, name: str) -> list[Any]:
    """All that the packages list under `name` in their `module`."""
    return [one for table in declared_tables(module, name) for one in table]


def declared_tables(module: str, name: str) -> list[Any]:
    """Each package's `name` from its `module`, whole."""
    tables = (_declared_in(f"{package}.{module}", name) for package in PACKAGES)
    return [table for table in tables if table]


@cache
def _declared_in(module: str, name: str) -> Any:
    return getattr(import_module(module), name, None) if find_spec(module) else None
