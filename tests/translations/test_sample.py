"""The sample game's German translation."""

import subprocess

from support import ROOT, files_of, program, write
from translating import catalog, translate


def test_the_samples_german_is_whole_and_up_to_date(tmp_path):
    content = write(tmp_path / "content", files_of(ROOT / "content"))
    messages = catalog(translate("de", content))
    assert [each.id for each in messages if each.id and (each.fuzzy or not each.string or not all(each.string))] == []
    assert list(messages.obsolete) == []
    assert "machine" in messages.last_translator.lower()


def test_gettext_accepts_the_samples_german(tmp_path):
    subprocess.run([program("msgfmt"), "-c", "-o", tmp_path / "de.mo", ROOT / "content/locales/de.po"], check=True)
