"""Pages made from the demo's, for tests of what is said beside a ratio."""

import math

from PIL import Image, ImageStat

from writerid_gui import api


def backhand(path, target, degrees=30):
    """The page, leaning that much further back."""
    with Image.open(path) as page:
        shear, (width, height) = math.tan(math.radians(degrees)), page.size
        size, inverse = (width + round(shear * height), height), (1, -shear, 0, 0, 1, 0)
        leaning = page.convert("L").transform(
            size, Image.Transform.AFFINE, inverse, Image.Resampling.BICUBIC, fillcolor=255
        )
        leaning.save(target, dpi=page.info.get("dpi", (300, 300)))
    return target


def cut_out(path, box, target):
    """That (top, left, bottom, right) of the page, on a margin of paper."""
    top, left, bottom, right = box
    with Image.open(path) as page:
        part = page.convert("L").crop((left, top, right, bottom))
        paper = Image.new("L", (part.width + 80, part.height + 80), ImageStat.Stat(part).median[0])
        paper.paste(part, (40, 40))
        paper.save(target, dpi=page.info.get("dpi", (300, 300)))
    return target


def one_word(path, target):
    """The page's longest word alone, as brief as a signature."""
    boxes = (word.box for word in api.prepare(api.read_page(path)).handwriting.words)
    return cut_out(path, max(boxes, key=lambda box: box[3] - box[1]), target)
