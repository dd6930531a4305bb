"""Suitability of the ink: what was analysed, and the examiner's changes to it."""
