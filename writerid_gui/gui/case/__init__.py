"""Working a case: one panel a file."""
