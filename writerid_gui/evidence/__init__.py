"""Scores become error rates and likelihood ratios."""
