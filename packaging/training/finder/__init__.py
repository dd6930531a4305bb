"""Rebuilds resources/finder/ from synthetic documents. Its README says what they are made of."""
