"""How often a pasted signature is flagged, how often a genuine one is, and how long it all takes.

python -m tests.benchmarks.signatures DATA

Every third signer is taken. The error rates of the ratio come from its trainer.
"""

import sys
import time
from pathlib import Path

import cv2
import numpy as np

from writerid_gui import api
from writerid_gui.studies.signatures.copies import coinciding_with

sys.path.insert(0, str(Path(__file__).parents[2] / "packaging" / "training"))

from signature_pages import SETS, lifted, on_a_contract, signers_of

PASTES, MOST_CHANGE = 2, 0.25


def pasted(cover, rng):
    size, stretch = rng.uniform(1 - MOST_CHANGE, 1 + MOST_CHANGE, 2)
    return on_a_contract(cv2.resize(cover, None, fx=size * stretch, fy=size), rng)


def count_copies(signers):
    caught, flagged, pairs = [], [], 0
    for signer in signers:
        known = {path.name: lifted(path) for path in signer["known"]}
        for path in signer["known"][:PASTES]:
            paste = lifted(path, pasted, seed=1)
            caught.append(paste is not None and path.name in coinciding_with(paste, known))
        genuine, pairs = signer["genuine"][0], pairs + len(known)
        flagged += [f"{genuine.name}={one}" for one in coinciding_with(lifted(genuine), known)]
    print(f"pastes flagged: {sum(caught)} of {len(caught)}")
    print(f"pairs of genuine signatures flagged: {len(flagged)} of {pairs}", *flagged)


def seconds_for(signer):
    """Of CPU: to read and lift thirteen files, to check twelve, and to weigh one against them."""
    times = [time.process_time()]
    *known, own = (
        api.find_signatures(api.read_page(one)) for one in signer["known"] + signer["genuine"][:5]
    )
    times.append(time.process_time())
    checked = api.known_signatures({str(number): one for number, one in enumerate(known)})
    times.append(time.process_time())
    api.weigh_signature(own, checked)
    return np.diff([*times, time.process_time()])


def main(data):
    signers = [signer for one in SETS for signer in signers_of(data / one).values()][::3]
    count_copies(signers)
    times = np.median([seconds_for(one) for one in signers[::10]], axis=0)
    print("one against twelve: lift {:.2f} s, check {:.2f} s, weigh {:.2f} s".format(*times))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
