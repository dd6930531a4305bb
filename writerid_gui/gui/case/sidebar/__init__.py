"""Beside the pages: the items, and the candidates or suspects for the current one."""
