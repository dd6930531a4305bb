"""A page becomes normalised handwriting, with a map back to the original pixels."""
