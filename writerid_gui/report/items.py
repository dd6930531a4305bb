"""Each page that was examined: its identity, its image, and what was done to it."""

from writerid_gui.casework.case import CasePage
from writerid_gui.evidence.wording import amount_text
from writerid_gui.ink.preparation import Preparation
from writerid_gui.report.blocks import (
    Column,
    Content,
    Digest,
    Facts,
    Figure,
    Grid,
    Heading,
    Table,
    Text,
    Together,
    cautions,
)
from writerid_gui.report.exhibits import ItemExhibit, Sheet
from writerid_gui.report.phrases import moment, overrides
from writerid_gui.report.pictures import Mark, View, analysed_ink, picture, pictures_across
from writerid_gui.scans.page import Page

_HEIGHT = 115
_SCALE_FROM = {"examiner": "set by the examiner", "file": "as the file states"}


def questioned_item(exhibit: ItemExhibit) -> Content:
    item = exhibit.item
    facts = [*_identity(item.source, exhibit.page), ("Taken in and hashed", moment(item.added))]
    heading: list[Content] = [Heading(f"Item {item.id}, questioned", 2)]
    if item.description:
        heading.append(Text(item.description, "strong"))
    if exhibit.sheet:
        return [heading, _examined(exhibit.sheet, facts)]
    return [
        heading,
        Facts(facts),
        Grid([_as_received(exhibit.page), ""]),
        "It has not been searched or compared as it is now prepared.",
    ]


def known_sample(name: str, sheet: Sheet) -> Content:
    return [Heading(name, 2), *_examined(sheet, _identity(sheet.source, sheet.page))]


def _identity(source: CasePage, page: Page) -> list[tuple[str, Content]]:
    rows, columns = page.pixels.shape[:2]
    facts: list[tuple[str, Content]] = [
        ("File", f"{source.file_name}, page {source.page} ({columns:,} × {rows:,} pixels)"),
        ("SHA-256 of the file", Digest(source.sha256)),
    ]
    if traits := ", ".join(filter(None, (source.traits.script, source.traits.style))):
        facts.append(("Recorded as", traits))
    return facts


def _examined(sheet: Sheet, facts: list[tuple[str, Content]]) -> list[Content]:
    preparation = sheet.handwriting.preparation
    adjustments = preparation.adjustments
    top, left, bottom, right = preparation.box
    region = f"rows {top:,} to {bottom:,} and columns {left:,} to {right:,} of the original"
    reading = [
        ("Scale", _scale(preparation)),
        ("Analysed region", region),
        ("Amount of writing", amount_text(preparation.letters)),
        ("Examiner’s changes", overrides(adjustments) or "none"),
    ]
    across = pictures_across(_whole(sheet.page))
    ink = picture(
        sheet.page,
        _whole(sheet.page),
        "The analysed ink",
        max_height=_HEIGHT,
        across=across,
        marks=[Mark(region.corners, dashed=not region.include) for region in adjustments.regions],
        pixels=analysed_ink(sheet.page, sheet.handwriting),
    )
    caption = "The analysed ink, in green. Anything grey was left out."
    if adjustments.regions:
        caption += " The examiner included solid outlines and excluded dashed ones."
    steps = [[f"{n}", step.name, step.detail] for n, step in enumerate(preparation.steps, 1)]
    return [
        Together(
            [
                Facts([*facts, *reading]),
                Grid([_as_received(sheet.page), Figure(ink, caption)], [1] * across),
            ]
        ),
        Table([Column("", numeric=True), Column("Step"), Column("What was done", 1)], steps),
        cautions(preparation.warnings),
    ]


def _scale(preparation: Preparation) -> str:
    if preparation.dpi is None or preparation.dpi_source == "unknown":
        return "unknown, so no lengths are given"
    return f"{preparation.dpi:.0f} dpi, {_SCALE_FROM[preparation.dpi_source]}"


def _whole(page: Page) -> View:
    return View(0, 0, 0, *page.pixels.shape[:2])


def _as_received(page: Page) -> Figure:
    image = picture(page, _whole(page), "The page as received", max_height=_HEIGHT)
    return Figure(image, "As received. The original is never altered.")
