"""Descriptors become a ranking, and its explanation."""
