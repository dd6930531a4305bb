"""The heat map: the strokes and letterforms behind a score."""
