"""A file becomes upright pages with a resolution."""

from writerid_gui.scans.page import Page
from writerid_gui.scans.reading import Scan, isolate, read_page, read_pages

__all__ = ["Page", "Scan", "isolate", "read_page", "read_pages"]
