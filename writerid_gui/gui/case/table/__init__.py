"""The table that heads Conclude: every item against every suspect."""
