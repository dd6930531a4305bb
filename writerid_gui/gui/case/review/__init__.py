"""The Review tab: a second examiner's review, sighted or blind."""
