"""Hands: each word of an item by whose hand it is in."""
