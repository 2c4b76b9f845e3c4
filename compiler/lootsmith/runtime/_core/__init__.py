"""Private: what items and skills share. There is one way each to read a stat, roll a formula and end what lasts."""
