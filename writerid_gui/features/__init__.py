"""Handwriting becomes descriptors."""
