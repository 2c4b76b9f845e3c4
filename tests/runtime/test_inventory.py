"""Slots, swaps, two-handed items, stacks and effective values, on plain dicts."""

from copy import deepcopy
from types import SimpleNamespace

import pytest

from lootsmith.runtime import inventory

SWORD = {"id": "sword", "type": "weapon", "attributes": {"strength": 5}}
SHIELD = {"id": "shield", "type": "shield"}
MAUL = {"id": "maul", "type": "weapon", "isTwoHanded": True, "requirements": {"attributes": {"strength": {"min": 12}}}}


def hero(*carried):
    equipped = {"righthand": None, "LeftHand": None, "head": None}
    return {"attributes": {"strength": 8}, "equipped": equipped, "inventory": list(carried)}


def test_a_free_slot_is_taken_before_anything_is_swapped():
    character = SimpleNamespace(**hero({**SWORD, "quantity": 2}, {"name": "Axe", "type": "weapon"}))
    for slot in ("righthand", "LeftHand", "righthand"):
        assert inventory.is_wearable(character, 0) == slot
        assert inventory.equip_from_inventory(character, 0) is character
    assert character.equipped["righthand"]["name"] == "Axe"
    assert character.inventory == [{**SWORD, "quantity": 1}]


def test_two_handed_items_and_effective_values():
    character = hero(SWORD, SHIELD, MAUL)
    inventory.equip_from_inventory(character, 0)
    assert (inventory.effective(character, "attributes/strength"), character["attributes"]["strength"]) == (13, 8)
    inventory.equip_from_inventory(character, 0)
    inventory.equip_from_inventory(character, 0)
    assert (list(character["equipped"].values()), character["inventory"]) == ([MAUL, None, None], [SWORD, SHIELD])
    assert inventory.unequip(deepcopy(character), "leftHand")["inventory"] == [SWORD, SHIELD, MAUL]
    inventory.equip_from_inventory(character, 1)
    assert (list(character["equipped"].values()), character["inventory"]) == ([None, SHIELD, None], [SWORD, MAUL])


@pytest.mark.parametrize(
    ("item", "arguments", "error"),
    [
        (SWORD, (1,), inventory.InvalidIndexError),
        (SWORD, (-1,), inventory.InvalidIndexError),
        ({"type": "potion"}, (0,), inventory.NotEquipableError),
        ({"slot": "head", "isEquipable": False}, (0,), inventory.NotEquipableError),
        ({"slotName": "tail"}, (0,), inventory.NoSuchSlotError),
        (SWORD, (0, "tail"), inventory.NoSuchSlotError),
        (SWORD, (0, "head"), inventory.WrongSlotError),
        (MAUL, (0,), inventory.RequirementsError),
    ],
)
def test_each_failure_has_its_own_error_and_changes_nothing(item, arguments, error):
    character = hero(item)
    for call in (inventory.is_wearable, inventory.equip_from_inventory):
        with pytest.raises(error):
            call(character, *arguments)
    assert character == hero(item)


def test_unequip_failures():
    for slot, error in [("head", inventory.EmptySlotError), ("tail", inventory.NoSuchSlotError)]:
        with pytest.raises(error, match=slot):
            inventory.unequip(hero(), slot)


def test_stacks():
    character = hero()
    assert [inventory.add(character, item) for item in (SWORD, {**SWORD, "notched": True}, SWORD)] == [0, 1, 0]
    for quantity in (4, 0, 1.5):
        with pytest.raises(inventory.QuantityError):
            inventory.spend(character, "sword", quantity)
    assert inventory.count(character, "sword") == 3
    inventory.spend(character, "sword", 3)
    assert (character["inventory"], "quantity" in SWORD) == ([], False)
