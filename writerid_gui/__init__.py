"""Writer identification for forensic document examiners. The public API is `api`."""

__version__ = "0.3.0"
