"""Means with 95% intervals, for things that come in independent groups."""

import math


def mean_of(groups):
    """Return the mean of all the values, and the half-width of its interval."""
    groups = [group for group in groups if group]
    count = sum(map(len, groups))
    mean = sum(map(sum, groups)) / count
    squares = sum((sum(group) - mean * len(group)) ** 2 for group in groups)
    return mean, 1.96 * math.sqrt(squares * len(groups) / max(len(groups) - 1, 1)) / count


def share(figure):
    return f"{figure.value:.1%} ({figure.low:.1%} to {figure.high:.1%})"
