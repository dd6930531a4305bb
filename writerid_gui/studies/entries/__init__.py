"""Entries of one page: which differ from the rest in ink, pen or hand."""
