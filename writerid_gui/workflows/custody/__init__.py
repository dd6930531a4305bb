"""Looking after a collection: corrections, exports and checks."""
