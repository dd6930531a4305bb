"""What a check of a collection, case or record found."""

from dataclasses import dataclass, field


@dataclass
class Verification:
    checked: list[str] = field(default_factory=list)
    """What was looked at."""
    problems: list[str] = field(default_factory=list)
    """Each altered or missing item, and each result that came out differently."""
    not_repeated: list[str] = field(default_factory=list)
    """What could not be checked, and why. It is no sign of tampering."""

    @property
    def ok(self) -> bool:
        return not (self.problems or self.not_repeated)
