"""Text that stands where a value is missing. As a name, it would make one writer of many people.

No list is complete, so enrolment also checks each name against the ink.
"""

import re

# A spreadsheet's errors are in capitals in every language: #N/A, #NV, #Н/Д, #¡VALOR!, #DIV/0!
_ERROR = re.compile(r"#(?!\d)[^1-9]{2,}|#+|ERR:\d+")
# What programs write, in their own case: Nan, Na and Null are people's names.
_MISSING = re.compile(r"nan|NaN|NAN|NaT|NA|<NA>|null|NULL|\\N|(?i:#?n[/.] ?a\.?|none|undefined)")
_DASHES = re.compile(r"[-–—?¿.*_/ ]+|\((blank|empty)\)", re.IGNORECASE)
_WRITER = "(writers?|authors?|hands?|scribes?|persons?|subjects?|name)"
_NOBODY = re.compile(
    rf"({_WRITER} )?(unknown|unk|unidentified|unattributed|unassigned|unnamed|anon|anonymous"
    rf"|not (known|identified|found|given|available|applicable)|no {_WRITER}|missing|various"
    rf"|tb[acd]|false|x{{3,}})( {_WRITER})?"
    "|n n|unbekannt|inconnue?|desconocid[oa]|sconosciut[oa]|onbekend|anonyme?|an[oó]nimo"
)


def is_error(text: str) -> bool:
    """Whether a spreadsheet wrote this where a formula failed."""
    return bool(_ERROR.fullmatch(text.upper())) and (text == text.upper() or text[0] != "#")


def is_missing(text: str) -> bool:
    """Whether a program or a person wrote this for an empty cell."""
    return bool(_MISSING.fullmatch(text) or _DASHES.fullmatch(text))


def names_nobody(text: str) -> bool:
    """Whether this says that the writer is not known. “Unknown 2” and “Anon B” name somebody."""
    words = " ".join(re.findall(r"[^\W_]+", text.casefold()))
    return is_error(text) or is_missing(text) or bool(_NOBODY.fullmatch(words))
