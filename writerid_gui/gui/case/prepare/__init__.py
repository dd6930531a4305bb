"""The Prepare tab: what was analysed, and the examiner's changes to it."""
