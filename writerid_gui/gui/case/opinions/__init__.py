"""Conclude: the examiner's conclusions, with their reasons."""
