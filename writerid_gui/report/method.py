"""The method in plain words, and the versions of everything that a result depends on."""

from writerid_gui.evidence.findings import Basis
from writerid_gui.evidence.wording import METHOD_IN_WORDS
from writerid_gui.report.blocks import Content, Facts, Together
from writerid_gui.report.phrases import counted


def method_and_versions(basis: Basis) -> Content:
    size = f"{counted(basis.writers, 'writer')}, {counted(basis.pages, 'page')}"
    return Together(
        [
            METHOD_IN_WORDS[basis.method.partition(":")[0]],
            Facts(
                [
                    ("Software", f"writerid {basis.software}"),
                    ("Method", basis.method),
                    ("Model version", basis.method_version),
                    ("Collection", f"{basis.collection_id}, revision {basis.revision} ({size})"),
                ]
            ),
        ]
    )
