"""The classes that are stored, found by following the types of their fields."""

from dataclasses import fields, is_dataclass
from inspect import isabstract
from typing import get_args, get_type_hints

from writerid_gui.casework.kinds import kinds


def stored_classes(root):
    """Each class that a value of the type `root` may hold, with its fields' types by name."""
    kinds()  # so that every kind of study has been imported
    found, waiting = {}, [root]
    while waiting:
        kind = waiting.pop()
        waiting += get_args(kind)
        if not isinstance(kind, type) or kind in found or not is_dataclass(kind):
            continue
        waiting += (one for one in kind.__subclasses__() if one.__module__.startswith("writerid"))
        if not isabstract(kind):
            hints = get_type_hints(kind)
            found[kind] = {field.name: hints[field.name] for field in fields(kind)}
            waiting += found[kind].values()
    return found
