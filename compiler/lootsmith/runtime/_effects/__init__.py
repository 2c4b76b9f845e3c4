"""Private: how much an effect does, whether it happens, and to whom."""
