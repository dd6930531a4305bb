"""Report: the case's details, the report's contents, its issue, and the history."""
