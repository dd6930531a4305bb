"""Trainers of what finding and measuring have learned. None of it affects a score."""
