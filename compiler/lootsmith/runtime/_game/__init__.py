"""Private: the parts of `Game`. They add stats, effects and time to the other rules, and copy none of them."""
