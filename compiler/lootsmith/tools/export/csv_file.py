"""Writes a table as CSV or TSV."""

import csv
import io

from ...read.formats.csv import written_cell
from .table import Table


def csv_bytes(table: Table, delimiter: str) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, lineterminator="\n")
    writer.writerow(heading.text for heading in table.headings)
    writer.writerows([written_cell(row.get(heading.text, "")) for heading in table.headings] for row in table.rows)
    # Without a byte order mark, Excel takes the file to be in the system's own encoding.
    return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig")
