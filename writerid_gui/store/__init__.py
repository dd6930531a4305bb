"""Collections, cases and the journal on disk."""
