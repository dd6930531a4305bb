"""The method in plain words, and the versions of everything that a result depends on."""

from collections.abc import Iterable

from writerid_gui.evidence.findings import Basis
from writerid_gui.evidence.wording import METHOD_IN_WORDS
from writerid_gui.phrases import counted
from writerid_gui.report.blocks import Content, Facts, Together


def method_and_versions(*bases: Basis) -> Content:
    """The method in words, with the versions that these results rest on."""
    facts = [
        ("Software", _each(f"writerid {basis.software}" for basis in bases)),
        ("Method", _each(basis.method for basis in bases)),
        ("Model version", _each(basis.method_version for basis in bases)),
        ("Collection", _each(map(_collection, bases))),
    ]
    in_words = dict.fromkeys(METHOD_IN_WORDS[basis.method.partition(":")[0]] for basis in bases)
    return Together([*in_words, Facts(facts)])


def _each(lines: Iterable[str]) -> str:
    return "\n".join(dict.fromkeys(lines))


def _collection(basis: Basis) -> str:
    size = f"{counted(basis.writers, 'writer')}, {counted(basis.pages, 'page')}"
    return f"{basis.collection_id}, revision {basis.revision} ({size})"
