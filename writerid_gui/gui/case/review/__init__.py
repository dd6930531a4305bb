"""Review: a second examiner's review, sighted or blind."""
