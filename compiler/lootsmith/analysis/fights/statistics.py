"""How sure an estimate is, and whether two differ by more than chance. A sample is a count for each value."""

import math
from collections import Counter
from collections.abc import Mapping
from statistics import NormalDist

Sample = Mapping[float, int]

_Z_95 = NormalDist().inv_cdf(0.975)
_Z_BEYOND_CHANCE = NormalDist().inv_cdf(0.9995)  # One figure in 1,000 is marked by chance, since a diff has many.


def wilson_margin(wins: int, runs: int) -> float:
    """Half the width of Wilson's 95% interval, in percent."""
    z, share = _Z_95, wins / runs
    return 100 * z * math.sqrt(share * (1 - share) / runs + (z / (2 * runs)) ** 2) / (1 + z * z / runs)


def wilson_interval(wins: int, runs: int) -> tuple[float, float]:
    """In percent. Its middle is not the share of wins, but a little nearer to 50."""
    middle, margin = 100 * (wins + _Z_95**2 / 2) / (runs + _Z_95**2), wilson_margin(wins, runs)
    return max(0, middle - margin), min(100, middle + margin)


def mean(sample: Sample) -> float | None:
    return math.fsum(value * count for value, count in sample.items()) / sum(sample.values()) if sample else None


def median(sample: Sample) -> float | None:
    size = sum(sample.values())
    return (_nth(sample, (size - 1) // 2) + _nth(sample, size // 2)) / 2 if sample else None


def _nth(sample: Sample, index: int) -> float:
    for value in sorted(sample):
        index -= sample[value]
        if index < 0:
            break
    return value


def differ(old: Sample, new: Sample) -> bool:
    """The Mann-Whitney test, allowing for ties. On wins and losses, it is the usual test of two proportions."""
    old_size, new_size = sum(old.values()), sum(new.values())
    size, both = old_size + new_size, Counter(old) + Counter(new)
    if not (old_size and new_size) or len(both) < 2:
        return False
    pairs_won, old_below = 0.0, 0
    for value in sorted(both):
        pairs_won += new.get(value, 0) * (old_below + old.get(value, 0) / 2)
        old_below += old.get(value, 0)
    ties = sum(count**3 - count for count in both.values())
    variance = old_size * new_size / 12 * (size + 1 - ties / (size * (size - 1)))
    return abs(pairs_won - old_size * new_size / 2) > _Z_BEYOND_CHANCE * math.sqrt(variance)
