"""The Blocks tab: the texture of the writing, block by block."""
