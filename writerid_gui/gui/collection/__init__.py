"""Building, correcting and auditing a collection."""
