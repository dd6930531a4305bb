"""A newcomer who meets a class can tell from its name which one it is."""

import ast
from collections import Counter
from pathlib import Path

import writerid_gui


def test_no_two_public_classes_share_a_name():
    names = Counter(
        node.name
        for path in Path(writerid_gui.__file__).parent.rglob("*.py")
        for node in ast.parse(path.read_bytes()).body
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_")
    )
    assert [name for name, count in names.items() if count > 1] == []
