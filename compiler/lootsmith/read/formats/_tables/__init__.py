"""What CSV files and workbooks share: a grid of cells becomes records, by the names in its header."""
