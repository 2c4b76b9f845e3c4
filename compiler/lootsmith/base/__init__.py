"""What every stage shares: the entry model, places, findings, limits and wording."""
