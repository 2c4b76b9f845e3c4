"""Each folder in cases/ is some content and the report that it gives. UPDATE_GOLDEN=1 rewrites the reports."""

import pytest

import lootsmith
from support import ROOT, assert_golden, layers

CASES = sorted((ROOT / "tests" / "cases").iterdir())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_report(case, monkeypatch):
    monkeypatch.chdir(case)
    assert_golden(lootsmith.check(layers()).report(), case / "expected.txt")
