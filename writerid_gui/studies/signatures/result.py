"""What is recorded of a signature that was weighed."""

from dataclasses import dataclass

from writerid_gui.arrays import Box
from writerid_gui.evidence.wording import ratio_text
from writerid_gui.notes import Note

SIGNATURES_VERSION = "signatures/1"
"""Raise it with any change that alters a result."""


@dataclass(frozen=True)
class MeasuredSignature:
    name: str
    box: Box
    """In its original's pixels."""
    measurements: dict[str, float | None]
    used: bool = True


@dataclass(frozen=True)
class SignatureResult:
    questioned: MeasuredSignature
    known: tuple[MeasuredSignature, ...]
    score: float | None
    """Higher is more like the known ones, on one scale for all signers. None with only one."""
    log10_lr: float | None
    """Of a natural signature against a simulation or a disguise; None if it is withheld."""
    log10_lr_bounds: tuple[float, float]
    working: dict[str, float]
    """The terms that add up to the score."""
    out_of_range: float | None
    """The share of its line that lies outside the known range."""
    coincides_with: tuple[str, ...]
    strength: Note
    finding: Note
    warnings: tuple[Note, ...]
    verbal_scale: str

    @property
    def measured(self) -> tuple[MeasuredSignature, ...]:
        return self.questioned, *self.known

    @property
    def headline(self) -> str:
        if self.log10_lr is None:
            return self.strength
        return f"{self.strength} (LR {ratio_text(self.log10_lr, self.log10_lr_bounds)})"
