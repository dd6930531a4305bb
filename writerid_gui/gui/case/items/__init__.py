"""Exhibits: a contact sheet of the questioned items and of each suspect's exemplars."""
