"""All that was learned and shipped, as one value. resources/model/README.md describes it."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import msgspec
import numpy as np

from writerid_gui.arrays import Bytes
from writerid_gui.engine.manifest import EVIDENCE_VERSION, digest_of
from writerid_gui.evidence.calibration import Calibration
from writerid_gui.features.describers import FEATURES_VERSION, StrokeDescriber
from writerid_gui.features.descriptor import Codebook
from writerid_gui.features.levels import Levels
from writerid_gui.features.vlad import Vocabulary
from writerid_gui.features.words import WordAxes
from writerid_gui.matching.kinds import KindAxes
from writerid_gui.matching.likeness import Population
from writerid_gui.matching.whitened import WhitenedMatcher, Whitening
from writerid_gui.resources import RESOURCES, learned

GENERAL_AXES = 192
"""Of the background. The rest are what the writers of a few particular sets share."""


@dataclass(frozen=True, eq=False)
class Model:
    """Each part is read when it is first needed."""

    folder: Path

    @cached_property
    def ink_version(self) -> str:
        """Of all that lies between a page and its descriptor."""
        return f"{FEATURES_VERSION}-{digest_of(self.folder, 'finder', 'pose', 'vocabulary')}"

    @cached_property
    def evidence_version(self) -> str:
        """Of all that lies between a descriptor and its result."""
        return f"e{EVIDENCE_VERSION}-{digest_of(self.folder, 'reference', 'calibration')}"

    @cached_property
    def describer(self) -> StrokeDescriber:
        arrays = learned("descriptor", self.folder)
        fields = (arrays[name] for name in ("projections", "offsets", "words", "signs"))
        codebook = Codebook(tuple(map(Vocabulary, *fields)), arrays["usual_texture"])
        return StrokeDescriber(codebook, self.ink_version)

    @cached_property
    def matcher(self) -> WhitenedMatcher:
        return WhitenedMatcher(self._axes("background"))

    @cached_property
    def population(self) -> Population:
        """The shipped axes alone, for where no collection is one."""
        shipped = Whitening.fit(self.matcher.background)
        general, particular = np.split(np.arange(len(shipped.fitted)), [GENERAL_AXES])
        return Population(shipped, shipped.without(particular).only(general), self.kinds)

    @property
    def background(self) -> Whitening:
        return self.population.background

    @cached_property
    def kinds(self) -> KindAxes:
        arrays = learned("kinds", self.folder)
        axes, names = arrays["levels"] * arrays["steps"], tuple(arrays["names"].tolist())
        return KindAxes(names, axes[:-1], axes[-1], float(arrays["usual_latin"]))

    @cached_property
    def word_axes(self) -> WordAxes:
        capitals = self.kinds.axes[self.kinds.names.index("capitals")]
        return WordAxes.of(self._axes("spelling").vectors, capitals)

    @cached_property
    def calibration(self) -> Calibration:
        text = (self.folder / "model" / "calibration.json").read_bytes()
        return msgspec.json.decode(text, type=Calibration)

    def built_in_rows(self, method: str) -> Bytes:
        """The built-in writers' descriptors by "strokes" or "ml_lpq"."""
        with np.load(self.folder / "model" / "built-in.npz") as arrays:
            return np.asarray(arrays[method], np.uint8)

    def _axes(self, name: str) -> Levels:
        arrays = learned(name, self.folder)
        return Levels(arrays["levels"], arrays["steps"].ravel())


@cache
def shipped_model() -> Model:
    """The model that comes with the program."""
    return Model(RESOURCES)
