"""A case becomes a PDF."""
