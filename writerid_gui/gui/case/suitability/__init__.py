"""Whether each suspect's exemplars are enough, and how to get more."""
