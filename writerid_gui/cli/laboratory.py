"""writerid laboratory"""

from argparse import Namespace
from dataclasses import fields, replace

from writerid_gui.casework.scale import SWGDOC_SCALE, terms
from writerid_gui.cli.messages import say
from writerid_gui.evidence.verbal_scale import USUAL_SCALE
from writerid_gui.store.user import Laboratory, logo_from


def run(arguments: Namespace) -> int:
    options = {field.name: getattr(arguments, field.name) for field in fields(Laboratory)}
    changes = {name: value for name, value in options.items() if value is not None}
    if "logo" in changes:
        changes["logo"] = logo_from(arguments.logo) if arguments.logo else b""
    if "verbal_scale" in changes:
        changes["verbal_scale"] = arguments.verbal_scale or USUAL_SCALE
    if "conclusion_scale" in changes:
        changes["conclusion_scale"] = arguments.conclusion_scale or SWGDOC_SCALE
    laboratory = replace(Laboratory.load(), **changes)
    if changes:
        laboratory.save()
    say(f"Name: {laboratory.name}")
    say(f"Address: {laboratory.address}")
    say(f"Logo: {'set' if laboratory.logo else 'none'}")
    say(f"Paper: {laboratory.paper}")
    say(f"Verbal scale: {laboratory.verbal_scale}")
    say(f"Conclusions: {'; '.join(terms(laboratory.conclusion_scale))}")
    return 0
