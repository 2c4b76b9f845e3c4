"""Private: loading content, and reading entries and creatures as plain data."""
