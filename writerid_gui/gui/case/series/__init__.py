"""Series: which items belong together, and the evidence for each link."""
