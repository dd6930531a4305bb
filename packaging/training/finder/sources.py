"""What the synthetic documents are made of, prepared once."""

from dataclasses import dataclass

import skimage.data

from . import hands, lettering
from .alphabets import alphabets
from .fonts import Fonts
from .printing import Typeface, typewriter

PICTURES = "astronaut brick camera chelsea coffee coins grass gravel rocket immunohistochemistry"
"""Those that ship with scikit-image and are CC0 or in the public domain."""
FEWEST_CUTTINGS = 20


@dataclass(frozen=True)
class Sources:
    pages: list
    neat_pages: list
    cuttings: list
    fonts: Fonts
    skeletons: list
    alphabets: tuple
    typefaces: list
    typewriters: list
    pictures: list

    @classmethod
    def gather(cls, rng, page_files, fonts_folder):
        fonts, pages = Fonts.under(fonts_folder), [hands.real_page(path) for path in page_files]
        pictures = [getattr(skimage.data, name)() for name in PICTURES.split()]
        cuttings = map(lettering.cuttings, pages)
        return cls(
            pages=pages,
            neat_pages=sorted(pages, key=hands.marks_to_the_ink)[-len(pages) // 4 :],
            cuttings=[cut for cut in cuttings if min(map(len, cut)) >= FEWEST_CUTTINGS],
            fonts=fonts,
            skeletons=[hands.skeleton_lines(rng, fonts) for _ in range(260)],
            alphabets=alphabets(rng, fonts),
            typefaces=[Typeface.sample(rng, fonts) for _ in range(450)],
            typewriters=[typewriter(rng, fonts) for _ in range(60)],
            pictures=[picture if picture.ndim == 2 else picture[..., 1] for picture in pictures],
        )
