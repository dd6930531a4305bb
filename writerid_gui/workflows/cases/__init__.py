"""Working a case, reporting it, and recomputing its results."""
