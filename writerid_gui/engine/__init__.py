"""Search, compare and validate against a `Reference`. No files and no SQL."""
