"""Block histograms: the texture of the writing, block by block."""
