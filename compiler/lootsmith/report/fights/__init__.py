"""What simulated fights came to: as tables, as JSON, and blow by blow."""
