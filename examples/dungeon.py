"""A dungeon to play in the terminal. Every rule in it comes from the sample game's data.

lootsmith build && python examples/dungeon.py [BUILD [guard|fowler|lamplighter [SEED]]]
"""

import sys
from functools import partial
from pathlib import Path

BUILD, HERO, SEED = [*sys.argv[1:], *["build", "guard", None][len(sys.argv) - 1 :]]
ROOMS = ["ratnest", "falselights", "tollgate", "trollbridge"]
if not Path(BUILD, "lootsmith_runtime").is_dir():
    sys.exit(__doc__)
sys.path.insert(0, BUILD)

from lootsmith_runtime import Game, items, load  # noqa: E402

content = load(BUILD)
game = Game(content, seed=SEED)
hero = game.spawn(HERO, level=4)


def name(kind, entry_id):
    return content[kind].get(entry_id, {}).get("name", entry_id)


game.on("attack", lambda user, target, result: result.hit or print(f"{user.name} misses."))
game.on("damage", lambda cause, target, amount, left: print(f"{target.name} takes {amount}, and has {left:g} left."))
game.on("healing", lambda cause, target, amount, now: print(f"{target.name} heals, and has {now:g}."))
game.on("effect_started", lambda outcome: print(f"{outcome.target.name}: {name('effects', outcome.id)}!"))
game.on("down", lambda creature: creature is hero or print(f"{creature.name} falls."))
game.on("level_up", lambda path: print(f"You reach level {path.level}, {path.label}."))
game.on("drops", lambda giver, receiver, drops: [print(f"You find {d['quantity']} x {items.name(d)}.") for d in drops])


def choose(options):
    """Ask until the player picks something that the rules allow, and return its label."""
    while True:
        print("   ".join(f"{number}) {label}" for number, label in enumerate(options, 1)))
        typed = input(f"[health {hero.stat('hp'):g}/{hero.stat('maxhp'):g}, mana {int(hero.stat('mp'))}] > ").strip()
        label = dict(zip(map(str, range(1, len(options) + 1)), options, strict=True)).get(typed)
        result = options[label]() if label else None
        if result:
            return label
        print("Type one of the numbers." if result is None else result.reason)


def abilities(foes):
    """What the hero can do. Whatever is not for enemies is for the hero."""

    def aim(effects):
        return foes if any(effect.get("group") == "enemies" for effect in effects) else hero

    options = {}
    for key in hero.path.skills:
        is_hostile = content["skills"][key]["type"] not in ("base", "effect")
        options[name("skills", key)] = partial(hero.use_skill, key, foes if is_hostile else hero)
    for key in hero["spells"]:
        options[name("spells", key)] = partial(hero.cast, key, aim(content["spells"][key]["effects"]))
    for item in (item for item in hero["inventory"] if "onUse" in item):
        options[f"Use {items.name(item)}"] = partial(hero.use, item["id"], aim(item["onUse"]["effects"]))
    return options


def fight(monsters):
    order, game.in_combat = game.turn_order([hero, *monsters]), True
    print(f"You face: {', '.join(monster.name for monster in monsters)}.")
    while not all(monster.is_down for monster in monsters):
        for creature in order:
            foes = [monster for monster in monsters if not monster.is_down]
            if creature is not hero:
                any(creature.cast(spell, hero) for spell in creature["spells"]) or creature.attack(hero)
            elif foes and not (hero.busy_for or hero.is_down or hero.is_blocked("attacks")):
                choose(
                    {f"Attack {foes[0].name}": partial(hero.attack, foes[0]), **abilities(foes), "Wait": lambda: True}
                )
        game.advance(2)
        if hero.is_down:
            print("You fall.")
            sys.exit()
    for monster in monsters:
        game.loot(monster, hero)
        game.remove(monster)
    game.in_combat = False


def camp():
    game.advance(60)
    hero.apply([{"id": "heal", "value": hero.stat("maxhp") // 2}])
    while True:
        wearable = (item for item in hero["inventory"] if item.get("isEquipable"))
        gear = {f"Equip {items.name(item)}": partial(hero.equip, item) for item in wearable}
        if choose({"Go on": lambda: True, **gear, **abilities([])}) == "Go on":
            return
        game.advance(hero.busy_for)


try:
    for room in ROOMS:
        print(f"\n{name('encounters', room)}. {content['encounters'][room]['description']}")
        fight(game.spawn_encounter(room))
        game.loot_encounter(room, hero)
        if room != ROOMS[-1]:
            camp()
    print("The fen is quiet. You have won.")
except (EOFError, KeyboardInterrupt):
    print("\nYou turn back.")
