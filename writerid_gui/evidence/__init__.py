"""Scores become error rates and likelihood ratios.

trials.py scores a collection's own pages as if they were questioned. On those scores chance.py fits
how often a stranger scores as high, and ratios.py a likelihood ratio, which look_alikes.py caps
except as far as representation.py allows. comparable.py says when there is no evidence at all.
checks.py and metrics.py measure the errors. engine/weighing.py puts these together for one result.
"""
