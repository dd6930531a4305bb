"""Build the built-in reference: its writers, its background, and the axes of kind and spelling.

Only sets that may be shipped are used: CSAFE and the wills (CC BY 4.0), the Chinese names (MIT)
and open fonts.
"""

from dataclasses import replace
from pathlib import Path

import numpy as np
import scripts
from data_sets import first_pages, kept
from forms.fonts import fetched
from versions import csafe_versions

from writerid_gui import api
from writerid_gui.arrays import unit
from writerid_gui.engine.hands import word_vectors
from writerid_gui.engine.methods import method_named
from writerid_gui.engine.model import GENERAL_AXES, shipped_model
from writerid_gui.engine.profiles import ProfiledPages
from writerid_gui.features.descriptor import BLOCKS, SHAPE_LENGTH, describe
from writerid_gui.features.levels import Levels
from writerid_gui.ink.orientation import strokes_of
from writerid_gui.ink.outlines import smooth_edges, trace
from writerid_gui.ink.pose import judge_pose, shipped_pose_model
from writerid_gui.ink.shapes import rough_size
from writerid_gui.ink.strokes import STEP
from writerid_gui.jobs import in_parallel
from writerid_gui.matching.kinds import KindAxes
from writerid_gui.matching.likeness import Population
from writerid_gui.matching.whitened import Whitening
from writerid_gui.resources import RESOURCES

OTHER_SETS = ("wills", "chinese")
COMMON_AXES = 4
"""Of each small set. More would hold its writers' own traits, and explain those writers away."""
SPELLING_AXES = 15
"""Further ones take out more of the writer than of the spelling."""
WORDS_OF_A_PAGE = 45
SUBSPACE = 120
"""Far more axes are iterated than kept, so that those kept settle in two rounds."""
FONT_SLANTS = (0, 0.3)
LESS_LATIN = 0.3
"""The share of the built-in writers who are taken to be less Latin than is usual."""


def build(data: Path, work: Path) -> None:
    found = _measured(data, work)
    np.savez_compressed(RESOURCES / "model/built-in.npz", **found["rows"])
    _save("spelling", _levels(found["spelling"], 31))
    _save("background", background := background_without(None, data, work))
    names, axes = _kind_axes(found["hands"]["csafe"], found["fonts"])
    latin = unit(np.mean([one.vectors[0] for one in found["profiles"]], axis=0))
    latin[BLOCKS[0]] = 0
    whitening, kinds = Whitening.fit(background), KindAxes(names, axes, unit(latin), 0)
    regressed = Population(whitening, whitening, kinds).regressed(found["profiles"])
    usual = np.quantile([-one.not_latin for one in regressed], LESS_LATIN)
    _save("kinds", _levels(np.vstack([axes, kinds.latin]), 127), names=names, usual_latin=usual)


def background_without(family: str | None, data: Path, work: Path) -> Levels:
    """The main ways in which writing varies, and then what each set but that one has in common."""
    found = _measured(data, work)
    others = [_block_axes(found["hands"][one], COMMON_AXES) for one in OTHER_SETS if one != family]
    fonts = [vector for of_font in found["fonts"] for vector in of_font.values()]
    vectors = np.vstack([found["hands"]["csafe"], found["turned"], fonts])
    return _levels(np.vstack([_block_axes(vectors, GENERAL_AXES), *others]), 127)


def _block_axes(vectors, count):
    """In each block, the principal axes, each as long as the spread along it."""
    parts = (vectors[:, block] for block in BLOCKS)
    return np.hstack([np.linalg.eigh(part @ part.T)[1][:, -count:].T @ part for part in parts])


def _measured(data, work):
    def made():
        pages = list(in_parallel(_built_in_page, first_pages(data / "csafe")))
        strokes, ml_lpq, vectors, profiles, words = zip(*pages, strict=True)
        writers = list(enumerate(csafe_versions(data, work)))
        copies = np.array(list(in_parallel(lambda one: _of_versions(*one), writers)))
        hands = {name: _vectors_in(data / name) for name in OTHER_SETS}
        return {
            "rows": {"strokes": strokes, "ml_lpq": ml_lpq},
            "profiles": list(profiles),
            "spelling": _principal_axes(np.vstack(words), SPELLING_AXES),
            "hands": {"csafe": np.vstack([vectors, *copies[:, :-1]]), **hands},
            "turned": copies[:, -1],
            "fonts": _font_vectors(work / "fontsource"),
        }

    return kept(work / f"reference-{shipped_model().ink_version}.pickle", made)


def _upright(file):
    return api.prepare(api.read_page(file), api.Adjustments(rotation=0))


def _built_in_page(file):
    sample = _upright(file)
    rows = [sample.row(method_named(name).describer) for name in ("strokes", "ml-lpq")]
    words, letters = word_vectors(sample)
    words = words[letters > 1.5]
    profile = ProfiledPages.of(sample).profile(np.arange(1))
    departures = (words - words.mean(axis=0))[:WORDS_OF_A_PAGE]
    return *rows, sample.described().vector, profile, departures


def _of_versions(number, versions):
    """Two of a writer's blemished versions, and then their page on its side: an unknown script."""
    upright, quarter_turn = versions[1].strokes, np.array([(0, 1), (-1, 0)], np.float32)
    turned = replace(
        upright, spine=upright.spine @ quarter_turn, normals=upright.normals @ quarter_turn
    )
    blemished = [versions[2 + (number // 5 + step) % (len(versions) - 2)] for step in (0, 1)]
    sized = [(one.strokes, one.rough_size) for one in blemished]
    sized.append((turned, versions[1].rough_size))
    vectors = []
    for strokes, size in sized:
        pose = judge_pose(strokes, size, shipped_pose_model())
        vectors.append(_vector(strokes, pose))
    return vectors


def _vector(strokes, pose):
    standard = replace(strokes.scaled(pose.scale), posture=pose.posture)
    return describe(standard, shipped_model().describer.codebook).vector


def _vectors_in(folder):
    def vector(file):
        try:
            return _upright(file).described().vector
        except api.NoHandwritingError:
            return None

    return np.array([one for one in in_parallel(vector, first_pages(folder)) if one is not None])


def _font_vectors(folder):
    """For each font and slant, a vector by the kind of writing."""
    folder.mkdir(exist_ok=True)

    def of_font(task):
        number, (name, kinds) = task
        rng = np.random.default_rng(number)
        files = {kind: fetched(name, scripts.ALPHABETS[kind][0], folder) for kind in kinds.split()}
        return [
            {kind: _traced(scripts.page(file, kind, slant, rng)) for kind, file in files.items()}
            for slant in FONT_SLANTS
        ]

    fonts = [(name, kinds) for kinds, names in scripts.FONTS.items() for name in names.split()]
    return [one for slants in in_parallel(of_font, enumerate(fonts)) for one in slants]


def _traced(page):
    """Directly, since the finder would rightly take some of these pages for print."""
    mask = (page < 150).astype(np.uint8)
    outlines = trace(mask)
    size = rough_size(outlines)
    rough = strokes_of(smooth_edges(outlines, mask, size / 14), np.eye(3))
    pose = judge_pose(rough, size, shipped_pose_model())
    return _vector(strokes_of(smooth_edges(outlines, mask, STEP / pose.scale), np.eye(3)), pose)


def _kind_axes(latin_hands, fonts):
    """Each kind's mean move from the same font's small Latin letters, less all the ways in which
    Latin hands and fonts differ among themselves.
    """
    names = tuple(kind for kind in scripts.ALPHABETS if kind != "Latin")
    moves = [np.mean([f[kind] - f["Latin"] for f in fonts if kind in f], axis=0) for kind in names]
    usual = Levels.of(np.vstack([latin_hands, [font["Latin"] for font in fonts]]))
    axes = Whitening.fit(usual).remainder(np.array(moves))[:, :SHAPE_LENGTH]
    return names, axes / np.vecdot(axes, np.array(moves)[:, :SHAPE_LENGTH])[:, None]


def _principal_axes(rows, count):
    """By subspace iteration from a seeded start."""
    axes = np.random.default_rng(0).standard_normal((rows.shape[1], SUBSPACE), np.float32)
    for _ in range(2):
        axes = np.linalg.qr(rows.T @ (rows @ axes))[0]
    return np.linalg.svd(rows @ axes, full_matrices=False)[2][:count] @ axes.T


def _levels(axes, most):
    steps = np.float32(np.abs(axes).max(axis=1) / most)
    return Levels(np.rint(axes / steps[:, None]).astype(np.int8), steps)


def _save(name, axes, **more):
    save_axes(RESOURCES / "model" / f"{name}.npz", axes, **more)


def save_axes(file: Path, axes: Levels, **more) -> None:
    """Uncompressed, since every command reads them."""
    np.savez(file, levels=axes.levels, steps=axes.steps[:, None], **more)
