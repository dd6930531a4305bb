"""What the bench says. A signature that is not natural is never put down to another person."""

from writerid_gui.evidence.verbal_scale import as_printed, points_either_way, strength
from writerid_gui.evidence.wording import is_capped, ratio_text
from writerid_gui.notes import Note, NoteKind
from writerid_gui.phrases import counted, listed, two_figures

_NATURAL = "a natural signature by the person who made the known ones"
_NOT_NATURAL = "a simulation or a disguise"


def _weighed(times: float, capped: bool, natural: bool) -> str:
    likelier, rather = (_NATURAL, _NOT_NATURAL) if natural else (_NOT_NATURAL, _NATURAL)
    return (
        f"These findings are {'at least' if capped else 'about'} {two_figures(times)} times more "
        f"probable if it is {likelier} than if it is {rather}."
    )


WEIGHED = NoteKind("signature_weighed", _weighed)
EVEN = NoteKind(
    "signature_even",
    f"These findings are about as probable if it is {_NATURAL} as if it is {_NOT_NATURAL}.",
)
SUPPORT = NoteKind(
    "signature_support",
    lambda degree, natural: (
        f"{degree} support for {'a natural signature' if natural else _NOT_NATURAL}"
    ),
)
NO_SUPPORT = NoteKind("signature_no_support", "No support either way")
NOT_WEIGHED = NoteKind("signature_not_weighed", "No ratio is given")
COINCIDES = NoteKind("signature_coincides", lambda others: f"Coincides with {listed(others)}")
COPIED = NoteKind(
    "signature_copied",
    lambda others: (
        f"Its strokes coincide with those of {listed(others)} too exactly for separate acts of "
        "signing. One is a tracing or a reproduction of the other, or both are of a third. A copy "
        "has the design of its model, so no ratio is given."
    ),
)
TOO_FEW = NoteKind(
    "signatures_too_few",
    lambda known, fewest: (
        f"{counted(known, 'known signature')} cannot show how the signer varies: a ratio needs "
        f"{fewest} or more."
    ),
    request="Ask for eight or more, from about the same time.",
)
FEW = NoteKind(
    "signatures_few",
    "Only {known} known signatures are used, which may not show the signer’s whole range.",
    request="Ask for eight or more, from about the same time.",
)
DUPLICATE = NoteKind("signature_duplicate", "{name} is {other} over again, and is left out.")
STRAY = NoteKind(
    "signature_stray",
    "{name} is as unlike the other known signatures as a simulation is, and is left out. It may "
    "be another form of the signature, misfiled or badly lifted.",
    request="Confirm where it came from.",
)
DOUBTED = NoteKind(
    "signature_doubted",
    "Held against the other known signatures, {name} does not look like a natural one. It is used.",
    request="Confirm where it came from.",
)
UNLIKE = NoteKind(
    "signatures_unlike",
    "The known signatures have too little in common to be one form of one signature.",
    request="Confirm where each came from, and examine each form on its own.",
)
DRIFT = NoteKind(
    "signature_drift",
    "The known signatures change with time: those close in date are the most alike.",
    request="Rely most on those nearest in date to the questioned one.",
)
OTHER_TIME = NoteKind(
    "signature_other_time",
    "The nearest known signature in date is about {years} years from the questioned one.",
    request="Ask for some from the same time.",
)
CHOSEN = NoteKind(
    "signature_chosen",
    "{name} bears {found} pieces of pen work. The one most like the known signatures was taken.",
    advice="Check the box, or draw another.",
)
CHOSEN_KNOWN = NoteKind(
    "signatures_chosen",
    lambda names: f"Other pen work on {listed(names)} was taken not to be this signature.",
    advice="Check the boxes, or draw others.",
    routine=True,
)
NONE_ON = NoteKind("signature_none_on", "No signature was found on {name}.")
POOR_COPY = NoteKind(
    "signature_poor_copy",
    lambda names: (
        f"The image of {listed(names)} is black and white, or too coarse, to show the quality of "
        "the line."
    ),
    request="Ask for the original, or a grey or colour scan of it at 300 dpi or more.",
)
NO_PRESSURE = NoteKind(
    "signature_no_pressure",
    "The line is too even to show pressure, as a felt tip’s or a signature pad’s is, so pressure "
    "counts for little or nothing.",
)
TURNED = NoteKind(
    "signature_turned",
    "It was turned by {degrees}° to lie as the known ones do. Its angle is not weighed.",
)

LIMITS = (
    "A signature that is not natural may be another person’s simulation or the signer’s own "
    "disguise. The software cannot tell these apart, nor say who made a simulation.",
    "Age, illness, medicines, haste and an awkward surface also change a signature. The ratio was "
    "validated on healthy signers, against people who had practised imitating them.",
    "An image cannot show that a signature was ever on the paper. A tracing or a transfer is "
    "found only if its model is among the signatures examined.",
)
METHOD = (
    "The software follows the pen’s path, bends the questioned signature onto each known one, and "
    "measures how far the strokes about each place still differ, whether the ink is heavy and "
    "light at the same places, and how steady the line is. Each known signature is held against "
    "the rest in the same way, which gives the signer’s own range. Size, pen, paper and scanner "
    "are not weighed. The ratio was calibrated on the natural signatures of {} people, in Latin "
    "and Devanagari script, and on practised simulations of them."
)
TERM_NAMES = {
    "design": "Design of the strokes",
    "pressure": "Where the pen presses",
    "tremor": "Steadiness of the line",
}


def finding(log10_lr: float, bounds: tuple[float, float]) -> Note:
    """The ratio as a sentence."""
    if not points_either_way(log10_lr):
        return EVEN()
    capped = is_capped(log10_lr, bounds)
    return WEIGHED(times=as_printed(log10_lr), capped=capped, natural=log10_lr > 0)


def support(log10_lr: float, scale: str) -> Note:
    """The ratio on the laboratory's verbal scale."""
    degree = strength(log10_lr, scale).values.get("degree")
    return SUPPORT(degree=degree.capitalize(), natural=log10_lr > 0) if degree else NO_SUPPORT()


def factor(log10: float) -> str:
    """One term of the working, as what it multiplies or divides the ratio by."""
    times = two_figures(10 ** abs(log10))
    return f"{'×' if log10 >= 0 or times == '1' else '÷'} {times}"


def bounded(bounds: tuple[float, float]) -> str:
    """A sentence that gives the ratio's bounds."""
    low, high = map(ratio_text, bounds)
    return f"The product is kept between {low} and {high}, as far as validation bears it out."
