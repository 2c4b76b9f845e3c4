"""What the site knows of the game: its visible entries, their addresses, icons and backlinks."""
