"""Private: stats, formulas, modifiers and timers, which items and skills share."""
