"""Three tools: find and chart forms, measure the writing, and overlay two pieces of it."""
