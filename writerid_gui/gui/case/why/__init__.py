"""The Why tab: the strokes and letterforms behind a score."""
