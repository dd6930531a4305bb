"""What the case screen shows, and the work that keeps it ready. There are no widgets here."""
