"""The site's pages. Each gathers its values from the index, renders them, and hands them to its template."""
