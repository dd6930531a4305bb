"""The Table tab: every item against every suspect."""
