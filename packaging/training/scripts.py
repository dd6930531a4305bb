"""Pages of pseudo-words in many scripts, from openly licensed fonts that imitate handwriting."""

import io

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont
from skimage.morphology import skeletonize

LATIN = "eeeeeeettttttaaaaaooooiiiinnnnssssrrrhhhdddlllccuummwffggyppbvk"
GREEK = "αααααααοοοοοιιιιεεεεττττνννηηηυυυρρρσσςςκκππμμλλωωδγχθφβξζψάέίόή"
CYRILLIC = "ооооооеееееааааиииинннтттсссрррвввллккммддппууяяыьгзбчйхжшюцщэф"
CHINESE = (
    "的一是不了在人有我他这个们中来上大为和国地到以说时要就出会可也你对生能而子那得于着下自之年过"
)
ALPHABETS = {
    "Latin": ("latin", LATIN),
    "capitals": ("latin", LATIN.upper()),
    "numerals": ("latin", "0123456789"),
    "Greek": ("greek", GREEK),
    "Cyrillic": ("cyrillic", CYRILLIC),
    "Arabic": ("arabic", "اااااالللللييييممممووونننرررتتببةةععددسسففههككققحجشطصىخضزثذغ"),
    "Hebrew": ("hebrew", "ייייוווווההההלללארררתתבבממששננםםדדעעחכקפןסגטצזך"),
    "Devanagari": ("devanagari", "कककरररननससहहततममययललपपववददबजगचशथभअ"),
    "Bengali": ("bengali", "কককরররননসসহততমমযললপপববদদজগচশথভআএ"),
    "Thai": ("thai", "าาานนนรรรกกออเเงงมมยยลลววดดททสตะปบคหแจพขใไช"),
    "Chinese": ("chinese-simplified", CHINESE),
}
"""Each kind's subset of a font, and its letters, repeated about as often as they occur."""
VOWEL_SIGNS = {"Devanagari": "ाााेेिीीोुं", "Bengali": "াাােেিিীুো"}
FONTS = {
    "Latin capitals numerals Greek": "mansalva mynerve sofia-sans ysabeau alegreya-sans",
    "Latin capitals numerals Greek Cyrillic": "playpen-sans comic-relief noto-sans",
    "Latin capitals numerals Cyrillic": (
        "caveat bad-script marck-script neucha pangolin shantell-sans"
    ),
    "Latin capitals numerals": (
        "annie-use-your-telescope architects-daughter covered-by-your-grace indie-flower "
        "shadows-into-light swanky-and-moo-moo the-girl-next-door gloria-hallelujah "
        "reenie-beanie nothing-you-could-do zeyada dawning-of-a-new-day la-belle-aurore"
    ),
    "Latin Arabic": "playpen-sans-arabic aref-ruqaa harmattan lateef mirza noto-nastaliq-urdu",
    "Latin Hebrew": "playpen-sans-hebrew solitreo varela-round",
    "Latin Devanagari": "kalam playpen-sans-deva",
    "Latin Bengali": "atma mina hind-siliguri",
    "Latin Thai": "itim mali playpen-sans-thai",
    "Latin Chinese": "long-cang zhi-mang-xing liu-jian-mao-cao",
}
"""The kinds of writing that are taken from each font. All are under the Open Font Licence."""
SIZE, LINES, WIDTH = 64, 6, 1700


def pseudo_word(kind: str, rng: np.random.Generator) -> str:
    letters = rng.choice(list(ALPHABETS[kind][1]), rng.integers(2, 8))
    signs = ["", *VOWEL_SIGNS.get(kind, "")]
    return "".join(letter + rng.choice(signs) for letter in letters)


def page(font_file: bytes, kind: str, slant: float, rng: np.random.Generator) -> np.ndarray:
    """Traced with one pen and made to wander, so that no letter is twice the same."""
    font = ImageFont.truetype(io.BytesIO(font_file), SIZE)
    image = Image.new("L", (WIDTH, 2 * SIZE * (LINES + 1)))
    for line in range(LINES):
        words = " ".join(pseudo_word(kind, rng) for _ in range(14))
        ImageDraw.Draw(image).text((20, SIZE * (2 * line + 1)), words, 255, font)
    rows, columns = np.indices(image.size[::-1], np.float32)

    def wander(span: int, reach: float) -> np.ndarray:
        knots = rng.normal(0, reach, (len(rows) // span, WIDTH // span)).astype(np.float32)
        return cv2.resize(knots, image.size, interpolation=cv2.INTER_CUBIC)

    across = columns + slant * (rows - len(rows) / 2) + wander(24, 2.2) + wander(70, 4)
    down = rows + wander(24, 2.2) + wander(70, 4)
    bent = cv2.remap(np.asarray(image), across, down, cv2.INTER_LINEAR)
    line = skeletonize(bent > 100).astype(np.uint8) * 255
    return 255 - cv2.GaussianBlur(cv2.dilate(line, np.ones((3, 3), np.uint8)), (0, 0), 0.8)
