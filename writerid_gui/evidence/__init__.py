"""Measurements become likelihood ratios, and scores become error rates.

calibration.py is the one model from a pair's features to a ratio, and fitting.py fits it. trials.py
scores a collection's own pages as if they were questioned, and checks.py, costs.py and metrics.py
measure the errors. engine/weighing.py makes every ratio that is shown.
"""
