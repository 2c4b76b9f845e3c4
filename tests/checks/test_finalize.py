"""Which findings are left out of the final list."""

from lootsmith.base import codes
from lootsmith.base.findings import Place, fault
from lootsmith.base.model import Source
from lootsmith.checks.finalize import finalize
from lootsmith.pipeline import compile_content


def test_an_error_that_follows_its_own_place_gives_way_only_to_another(tmp_path):
    project, source = compile_content([tmp_path]).project, Source("items.xml", "items.xml")
    place = Place(source, 0)
    follower = fault(codes.OWN_XSD, place, "Follower.", "", follows=place)
    cause = fault(codes.INVALID_VALUE, place, "Cause.", "")
    assert [each.message for each in finalize([follower], project, True)] == ["Follower."]
    assert [each.message for each in finalize([follower, cause], project, True)] == ["Cause."]
