"""writerid laboratory"""

from argparse import Namespace
from dataclasses import replace

from writerid_gui.cli.messages import say
from writerid_gui.store.user import Laboratory, logo_from


def run(arguments: Namespace) -> int:
    options = {name: getattr(arguments, name) for name in ("name", "address", "paper", "logo")}
    changes = {name: value for name, value in options.items() if value is not None}
    if "logo" in changes:
        changes["logo"] = logo_from(arguments.logo) if arguments.logo else b""
    laboratory = replace(Laboratory.load(), **changes)
    if changes:
        laboratory.save()
    say(f"Name: {laboratory.name}")
    say(f"Address: {laboratory.address}")
    say(f"Logo: {'set' if laboratory.logo else 'none'}")
    say(f"Paper: {laboratory.paper}")
    return 0
