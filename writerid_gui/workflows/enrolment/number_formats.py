"""A cell's value under its number format (ECMA-376, part 1, 18.8.31).

A format can be all that tells two writers apart: 7 as "A-"000 and as "B-"000.
"""

import re
from decimal import Decimal

# Quoted text, an escaped character, padding, a bracketed setting, or any one character.
_TOKEN = re.compile(r'"[^"]*"|\\.|[_*].|\[[^\]]*\]|General|[Ee][+-][0#]+|.', re.IGNORECASE)
_DIGITS = ("0", "#", "?")
_WHOLE_VALUE = ("general", "@")
_SIGNIFICANT_DIGITS = 15  # all that a spreadsheet keeps


def formatted(value: float | str, code: str) -> str | None:
    """The text that is shown, or None for a format with a condition, fraction or percentage.

    Nothing is rounded away, since 1.11 and 1.12 are two names even where both show as 1.1.
    """
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    if isinstance(value, str):
        return _around(value, sections[-1]) if "@" in sections[-1] else value
    which = 1 if value < 0 else 2 if value == 0 else 0
    has_own_section = 0 < which < len(sections)
    tokens = sections[which] if has_own_section else sections[0]
    if re.search(r"\[[<>=]", code) or "%" in tokens or ("/" in tokens and "?" in tokens):
        return None
    number = Decimal(value if isinstance(value, int) else f"{value:.{_SIGNIFICANT_DIGITS}g}")
    sign = "-" if value < 0 and not has_own_section else ""
    return sign + _number(f"{abs(number):f}", tokens)


def _number(digits: str, tokens: list[str]) -> str:
    if any(re.match("[Ee][+-]", token) for token in tokens):
        return digits
    if not any(token in _DIGITS for token in tokens):
        return _around(digits, tokens)
    whole, _, fraction = digits.partition(".")
    point = tokens.index(".") if "." in tokens else len(tokens)
    before, after = tokens[:point], tokens[point + 1 :]
    if "," in before and whole != "0":
        whole = f"{int(whole):,}"
    # The whole part is filled from its right end, so it is done backwards.
    left = _filled(whole.lstrip("0")[::-1], before[::-1], backwards=True)[::-1]
    return left + ("." if fraction or "." in tokens else "") + _filled(fraction, after)


def _filled(digits: str, tokens: list[str], backwards: bool = False) -> str:
    """One digit in each place, and any that are left over in the last."""
    places, text = sum(token in _DIGITS for token in tokens), ""
    if not places:
        text, digits = digits, ""
    for token in tokens:
        if token in _DIGITS:
            places -= 1
            count = 1 if places else len(digits)
            text += digits[:count] or ("0" if token == "0" else "")
            digits = digits[count:]
        elif token != ",":
            text += _literal(token)[::-1] if backwards else _literal(token)
    return text


def _around(value: str, tokens: list[str]) -> str:
    return "".join(value if token.lower() in _WHOLE_VALUE else _literal(token) for token in tokens)


def _literal(token: str) -> str:
    if token.startswith("[$"):  # a currency's sign, before its locale
        return token[2:-1].partition("-")[0]
    if token[0] in "[_*":
        return ""
    return token[1:-1] if token[0] == '"' else token[-1]
