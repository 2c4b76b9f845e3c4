"""A short adventure in the sample game, played with nothing but a build folder.

lootsmith build && python examples/adventure.py build 7
"""

import sys
from random import Random

BUILD = sys.argv[1] if len(sys.argv) > 1 else "build"
SEED = int(sys.argv[2]) if len(sys.argv) > 2 else 7
sys.path.insert(0, BUILD)

from lootsmith_runtime import (  # noqa: E402
    crafting,
    creatures,
    effects,
    inventory,
    items,
    load,
    progression,
    saves,
    skills,
    treasure,
)

content = load(BUILD)
rng = Random(SEED)
hero = creatures.create(content["characters"]["guard"], content)
path = progression.create(content["classPaths"][hero["class"]], hero)
strike = skills.create(content["skills"]["strike"], hero, rng=rng)


def heal(outcome):
    stats = outcome.target["attributes"]
    stats["hp"] = min(stats["maxhp"], stats["hp"] + outcome.amount)


def index_of(item_id):
    return next(index for index, item in enumerate(hero["inventory"]) if item["id"] == item_id)


def loot(treasure_id):
    for found in treasure.roll(content["treasures"][treasure_id], content, hero, rng=rng):
        print(f"Found {found['quantity']} x {items.name(found)}.")
        index = inventory.add(hero, found)
        if not found["identified"] and items.identify(hero, index):
            print(f"Identified it as {items.name(hero['inventory'][index])}.")
        if found["type"] == "weapon":
            wield(index)


def wield(index):
    try:
        inventory.equip_from_inventory(hero, index, "rightHand")
        print(f"Equipped {items.name(hero['equipped']['rightHand'])}.")
    except inventory.RequirementsError as error:
        print(error)


def fight(monster):
    while monster["attributes"]["hp"] > 0 and hero["attributes"]["hp"] > 0:
        print(f"Struck the {monster['name']} for {strike.use(monster).amount}.")
        if monster["attributes"]["hp"] > 0:
            blow = sum(hit.amount or 0 for hit in items.attack(monster["equipped"]["rightHand"], monster, rng=rng))
            hero["attributes"]["hp"] -= blow
            print(f"Took {blow} in return.")


rules = effects.Rules()
rules.register("heal", heal)

loot("strongbox")
bandit = creatures.create(content["monsters"]["reedbandit"], content)
fight(bandit)
loot(bandit["treasure"])
path.add_experience(120)
print(f"Now level {path.level}, knowing {' and '.join(path.skills)}.")
items.use(hero, index_of("healingpotion"), rules=rules, rng=rng)
print(f"Drank a potion, and have {hero['attributes']['hp']} health.")
print(f"Crafted {items.name(crafting.craft(hero, content, 'armingsword'))}.")
wield(index_of("armingsword"))

loaded = saves.load(saves.dump(hero, content, path=path, skills=[strike]), content)
print(f"Saved and loaded {loaded.character['name']}, {'unchanged' if loaded.character == hero else 'changed'}.")
