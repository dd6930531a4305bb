"""A case as a value, and every edit to it."""
