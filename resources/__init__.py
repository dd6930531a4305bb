"""Data that ships with writerid: the learned model, fonts, templates and icons."""
