"""A file becomes upright pages with a resolution."""
