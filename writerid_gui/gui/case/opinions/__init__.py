"""The Opinions tab: the examiner's conclusions, with their reasons."""
