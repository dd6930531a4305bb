"""Writer identification for forensic document examiners. The public API is `workflows`."""

__version__ = "0.1.0"
