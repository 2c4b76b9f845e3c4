"""Makes workbooks for tests, and has LibreOffice open and save them."""

import io
import subprocess

import openpyxl

from support import program


def workbook(sheets, formats=None, merges=()):
    """The bytes of a workbook with {name: rows}. `formats` ({cell: number format}) and `merges` are the first's."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    for cell, number_format in (formats or {}).items():
        book.worksheets[0][cell].number_format = number_format
    for cells in merges:
        book.worksheets[0].merge_cells(cells)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def saved_by_libreoffice(files, folder, as_format="xlsx", *options):
    """Open the files and save them into the folder."""
    profile = f"-env:UserInstallation={(folder.parent / 'office-profile').as_uri()}"
    command = [program("soffice"), profile, "--headless", *options, "--convert-to", as_format, "--outdir", folder]
    subprocess.run([*command, *files], check=True, capture_output=True, timeout=240)
    assert sorted(path.stem for path in folder.iterdir()) == sorted(path.stem for path in files)
    return folder
