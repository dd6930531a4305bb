"""Errors whose message is written for the examiner and is shown as it stands."""


class WriterIdError(Exception):
    """Something the user can understand and usually put right."""


class UnreadableFileError(WriterIdError):
    """A file is missing, damaged, locked, not an image, or past a limit."""


class NoHandwritingError(WriterIdError):
    """A page holds too little handwriting to analyse."""


class StoreError(WriterIdError):
    """A collection or case cannot be read or changed."""


class CancelledError(WriterIdError):
    """The job was stopped on request."""
