"""Chances, means and sources, worked out from the runtime's rules. Checks judge them and pages show them."""
