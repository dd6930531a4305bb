"""writerid laboratory"""

from argparse import Namespace
from dataclasses import replace

from writerid_gui.casework.scale import SWGDOC_SCALE, terms
from writerid_gui.casework.statement import STANDING
from writerid_gui.cli.messages import say
from writerid_gui.evidence.verbal_scale import USUAL_SCALE
from writerid_gui.paths import readable
from writerid_gui.store.user import Laboratory, logo_from


def run(arguments: Namespace) -> int:
    given = {name: value for name, value in vars(arguments).items() if value is not None}
    laboratory = Laboratory.load()
    changes = {name: given[name] for name in vars(laboratory) if name in given}
    if standing := {name: readable(given[name]) for name in STANDING if name in given}:
        changes["standing_text"] = laboratory.standing_text | standing
    if "logo" in changes:
        changes["logo"] = logo_from(arguments.logo) if arguments.logo else b""
    if "verbal_scale" in changes:
        changes["verbal_scale"] = arguments.verbal_scale or USUAL_SCALE
    if "conclusion_scale" in changes:
        changes["conclusion_scale"] = arguments.conclusion_scale or SWGDOC_SCALE
    laboratory = replace(laboratory, **changes)
    if changes:
        laboratory.save()
    say(f"Name: {laboratory.name}")
    say(f"Address: {laboratory.address}")
    say(f"Logo: {'set' if laboratory.logo else 'none'}")
    say(f"Paper: {laboratory.paper}")
    say(f"Verbal scale: {laboratory.verbal_scale}")
    say(f"Conclusions: {'; '.join(terms(laboratory.conclusion_scale))}")
    say(f"Examine first: {'on' if laboratory.examine_first else 'off'}")
    if laboratory.qualifications_of:
        say(f"Qualifications of: {laboratory.qualifications_of}")
    for name in STANDING:
        if text := laboratory.standing_text.get(name):
            say(f"{name.capitalize()}: {' '.join(text.split())}")
    return 0
