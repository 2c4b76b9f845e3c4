"""Plays scenarios through `Game` many times, and counts what happens. No rule of the game is written here."""
