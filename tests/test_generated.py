"""Files that are generated and checked in are up to date. UPDATE_GOLDEN=1 rewrites them."""

import pytest
from support import ROOT, assert_golden

from lootsmith.schema.kinds import builtin_kinds
from lootsmith.schema.xsd import generate_xsd


@pytest.mark.parametrize("kind", builtin_kinds().values(), ids=lambda kind: kind.name)
def test_xsd_is_up_to_date(kind):
    assert_golden(generate_xsd(kind), ROOT / "schemas" / f"{kind.name}.xsd")
