"""Writes the cases that the engine kits must match. Each is a request, and the answer that Python's runtime gives.

The programs in tests/kits answer the same requests with the kits. KIT_SEED=N draws other cases.
"""

import json
import os
from functools import partial
from random import Random

import lootsmith
from kit_games import Designer, kit_game
from kit_loading_cases import LANGUAGES, add_languages, loading_cases
from lootsmith.runtime import Content, Game, LootsmithError, dice, load, modifiers, requirements, treasure
from lootsmith.runtime._data.errors import NoAnswerError
from lootsmith.runtime.effects import _REACH
from random_games import generated_game
from support import ROOT, write

SEED = int(os.environ.get("KIT_SEED", "0"))
HALVE = {"operation": "method", "value": "halve"}
SEEDS = [0, 1, -7, 2**31, 2**32, 2**53 + 1, 10**40, 7**4000, "", "7", "Emberfen", "剣🗡" * 40]
NUMBERS = [0, 1, 2, 3, 7, -1, -7, 10, 0.5, 2.5, -2.5, 0.1, 1e-7, 2**53 + 1, 2**63, -(2**63), 10**30, 1.5e200, 10**299]
FORMULAS = [
    *("-7/2", "7/-2", "-7/-2", "1/0.1", "-1/3", "(0-7)/2*2", "round(2.5)", "round(-2.5)", "round(-7/2)"),
    *("round(0.5)", "round(0.49999999999999994)", "ceil(10*1.1)", "floor(0.1*3*10)", "0.1+0.2", "1.0", "-0.0"),
    *("0.00001", "1d6*0.0", "9007199254740993+1", "9007199254740993/2", "9007199254740993*1.0"),
    *("9223372036854775807+1", "1d4294967296", "-9223372036854775807-1", "4294967296*4294967296"),
    *("1d18446744073709551617", "1d" + "9" * 299, "1d" + "9" * 301, "9" * 300, "9" * 301, "9" * 400 + ".5"),
    *("9" * 200 + "*" + "9" * 200, "10000000000000000.0", "0." + "0" * 320 + "7", "10000d6", "10001d6"),
    *("5000d6+5001d6", "9000d2!", "1d1!", "1d6!e", "1d6r7", "1d1000000r1000000", "1d6" + "k1" * 11),
    *("(" * 50 + "1" + ")" * 50, "(" * 51 + "1" + ")" * 51, "1+" * 500 + "1", "(20000)d6", "(LVL*9999)d6", "1d0"),
    *("0d6", "", " ", "d", "d%", "1,5", "1/0", "1/(1d2-1)", "1/(LVL-LVL)", "sqrt(4)", "min(1)", "abs(1,2)", "lvl"),
    *("A", "NOPE", "target.x", "Target.LVL", "1d6[", "1d6[]", "1d6[Fire Ice]", "1d6[é]", "1d6[\U0001d400]+🗡"),
    *("1d6\u00a0+\u20031", "٣d6", "1d6\x00", "[1d12 2d8]k2", "[d6,d8", "[]", "4d6-L", "4d6-H+1", "5d6s5g1"),
    *("5d6s5s4", "5d6s5k2", "5d6r", "3d6o", "it's", "\"'\\"),
]
SUFFIXES = ["", "", "", "k2", "kl1", "dh1", "d1", "-L", "r2", "!", "e", "o", "s4", "g1", "s5g1", "k3!", "r2k2", "k2o"]


def write_cases(folder):
    """Build the games in the folder, and write requests.jsonl there. Gives each request with its answer."""
    rng = Random(SEED)
    modifiers.register_method("halve", lambda value, holder: value / 2 + holder.level)
    cases = [*random_cases(), *roll_cases(rng)]
    sources = {"sample": ROOT / "content"}
    sources |= {f"rules{n}": kit_game(rng, folder / "content" / f"rules{n}") for n in range(12)}
    sources |= {f"slips{n}": generated_game(rng, folder / "content" / f"slips{n}") for n in range(4)}
    for name, source in sources.items():
        lootsmith.build(source, folder / name, keep_going=True, docs=False)
        add_languages(folder / name / "data", rng)
        cases += [play_case(rng, folder, f"{name}/data") for _ in range(30 if name == "sample" else 10)]
    cases += [*requirement_cases(rng, folder), *loading_cases(folder), *reach_cases(folder)]
    write(folder, {"requests.jsonl": "".join(json.dumps(request) + "\n" for request, _ in cases)})
    return [(request, comparable(answer)) for request, answer in cases]


def comparable(answer):
    """Numbers as doubles, which is how a kit hands them to a game. A roll's text has every digit."""
    return json.loads(json.dumps(answer), parse_int=float)


def tagged(value):
    """JavaScript's JSON would round a large whole number."""
    return {"whole": hex(value)} if type(value) is int and abs(value) >= 2**53 else value


def or_error(work):
    try:
        return work()
    except LootsmithError as error:
        sort = next(each for each in type(error).__mro__ if LootsmithError in each.__bases__)
        return {"error": sort.__name__, "message": str(error), "noAnswer": isinstance(error, NoAnswerError)}


def position(rng):
    """Enough of a generator's state to tell whether as many draws were made."""
    state = rng.getstate()[1]
    return [state[1], state[624]]


def random_cases():
    for seed in SEEDS:
        rng, highs = Random(seed), [1, 2, 6, 20, 2**31, 2**32 - 1, 2**32, 2**40 + 1] * 60
        answer = [rng.random(), rng.uniform(-1.5, 7), rng.choices("abc", [1, 0.5, 3], k=9)]
        answer += [[rng.randint(1, high) for high in highs], position(rng)]
        other = Random(len(str(answer)))
        other.random()
        request = {"case": "random", "seed": tagged(seed), "highs": highs, "state": other.getstate()[1]}
        yield request, [*answer, other.random()]


def formula(rng, depth=3):
    inner, count = partial(formula, rng, depth - 1), rng.choice(["", "1", "2", "4", "7"])
    leaves = [
        lambda: f"{count}d{rng.choice([2, 4, 6, 6, 20, '%'])}{rng.choice(SUFFIXES)}",
        lambda: f"[{count}d6 2d{rng.choice([4, 8])}]{rng.choice(SUFFIXES)}",
        lambda: rng.choice(["1", "2", "3", "7", "10", "0.5", "1.1", ".25", "4294967296"]),
        lambda: rng.choice(["LVL", "STR", "target.STR"]),
    ]
    branches = [
        *[lambda: f"{inner()}{rng.choice(['+', ' - ', '*', '/', ' / -', ' + -'])}{inner()}"] * 4,
        lambda: f"({inner()}){rng.choice(['', '', '[fire]', '[Cold]', 'd6', 'd4k2'])}",
        lambda: f"{leaves[0]()}[{rng.choice(['fire', 'cold', 'untyped'])}]",
        lambda: f"{rng.choice(['abs', 'round', 'floor', 'CEIL'])}({inner()})",
        lambda: f"{rng.choice(['min', 'max'])}({inner()}, {inner()})",
    ]
    return rng.choice(leaves if depth == 0 else branches + leaves[:1])()


def mistyped(rng, text):
    at = rng.randrange(len(text))
    return text[:at] + rng.choice(["", *"()[],.+-*/!% \t09dDkhlrsgoeX_é²🗡"]) + text[at + rng.randint(0, 1) :]


def roll_cases(rng):
    texts = FORMULAS * 2 + [formula(rng) for _ in range(2000)] + [mistyped(rng, formula(rng, 2)) for _ in range(1000)]
    texts += ["LVL/STR", "LVL*STR", "LVL+STR", "LVL-STR", "round(LVL/STR)", "max(LVL, STR)"] * 60
    for seed, text in enumerate(texts):
        variables = {name: rng.choice(NUMBERS[: rng.choice([8, None])]) for name in ("LVL", "STR", "target.STR")}
        request = {"case": "roll", "text": text, "seed": seed, "exact": seed % 2 == 1}
        generator = Random(seed)
        answer = or_error(partial(rolled, text, request["exact"], generator, variables))
        if "Infinity" in json.dumps(answer):  # A damage type's part can overflow, which JSON cannot carry.
            continue
        yield request | {"variables": {k: tagged(v) for k, v in variables.items()}}, [answer, position(generator)]


def rolled(text, exact, rng, variables):
    roll = dice.roll(dice.parse(text, exact=exact), rng, variables)
    return {"text": str(roll), "against": roll.against(["fire"], ["Cold", "fire"], ["untyped"]), **roll.to_json()}


def requirement(rng, attributes):
    def test():
        tests = [{"min": 9}, {"max": 2.5}, {"min": 1, "max": 8}, {"min": "b"}, {"has": ["brawn", "rage"]}, {"has": 1}]
        return rng.choice([*tests, {}, 8, 1, True, None, "calm", ["knight", 2], []])

    keys = ["level", "class", "feats", "skills", "guild.rank", "skills.lore", "sworn", f"attributes.{attributes[0]}"]
    needs = {key: test() for key in sorted(rng.sample(keys, 2))}
    return needs | {"attributes": {name: test() for name in sorted(rng.sample([*attributes, "luck"], 2))}}


def requirement_cases(rng, folder):
    contents = {each: load(folder / "rules0/data", allow_errors=True, language=each) for each in (None, "pt-BR")}
    for language, content in [*contents.items()] * 150:
        values = [0, 1, 8, 12, 2.5, True, None, "calm", "knight", [], ["brawn"], {"rank": 2}]
        wearer = {key: rng.choice(values) for key in rng.sample(["level", "class", "feats", "guild", "sworn"], 3)}
        wearer |= {"attributes": {"str": rng.choice(values), "a.b": 3}, "skills": {"lore": rng.randint(0, 9)}}
        wearer |= {"equipped": {"head": None, "neck": {"attributes": {"str": 1, "luck": 0.5}}}}
        needs = requirement(rng, ["str", "a.b"])
        request = {"case": "unmet", "build": "rules0/data", "language": language, "wearer": wearer, "needs": needs}
        yield request, list(map(content.translate, requirements.unmet(wearer, needs)))


def play_case(rng, folder, build):
    """Two creatures are spawned, and then fight, are changed and are looted."""
    language = rng.choice(LANGUAGES)
    content = load(folder / build, allow_errors=True, language=language)
    kinds = {kind: dict(entries) for kind, entries in content.items()}
    spawns = [spawn_request(rng, kinds, kind) for kind in ("characters", "monsters")]
    seed, manifest = rng.randrange(10**6), json.loads((folder / build / "manifest.json").read_bytes())
    game = Game(Content(kinds, manifest), seed)
    game.content._language = content._language
    watched = {"stats": [*kinds["attributes"], "level", *(f"skills/{name}" for name in list(kinds["skills"])[:3])]}
    watched["items"] = [name for name in ("arrow", "dagger", "coin", "goldpiece") if name in kinds["items"]]
    request = {
        "case": "play",
        "build": build,
        "language": language,
        "seed": seed,
        "spawns": spawns,
        "steps": [],
        **watched,
    }
    pair = or_error(lambda: [game.spawn(each["id"], each.get("level")) for each in spawns])
    if isinstance(pair, dict):
        return request, pair
    answers = [[state(each, watched) for each in pair]]
    for _ in range(20):
        step = next_step(rng, kinds, build.startswith("rules"))
        who, other = pair[step["who"]], pair[1 - step["who"]]
        result = or_error(partial(take_step, step, who, other))
        request["steps"].append(step)
        answers.append([result, position(game.rng), *(state(each, watched) for each in pair)])
    return request, answers


def reach_cases(folder):
    """An attack at the end of each range and just past it, by positions and by a distance that the game gives."""
    content = {
        "lootsmith.toml": '[game]\nhealth = "hp"',
        "attributes.yaml": "hp: {default: 9}",
        "effects.yaml": "cut: {type: damage}",
        "characters.yaml": "hero: {}",
        "items.json": json.dumps(
            {it: {"name": it, "slot": "arm", "onAttack": [{"id": "cut", "value": 1, "range": it}]} for it in _REACH}
        ),
    }
    lootsmith.build(write(folder / "content/reach", content), folder / "reach", docs=False)
    for name, reach in _REACH.items():
        for distance in reach, reach + 0.01:
            game = Game(load(folder / "reach"), 0)
            hero, other = game.spawn("hero"), game.spawn("hero")
            hero.give(name)
            hero.equip(name)
            hero["x"], hero["y"], other["x"], other["y"] = 0, 0, distance, 0
            request = {"case": "reach", "build": "reach/data", "language": None, "weapon": name, "distance": distance}
            yield request, [hero.attack(other).refused == "range"] * 2


def spawn_request(rng, kinds, kind):
    """Python has no options for these, so its entry is changed in their place."""
    name = rng.choice(sorted(kinds[kind]))
    request = {"id": f"{kind}/{name}", "level": rng.choice([None, None, 1, 3, 5, 10])}
    if rng.random() < 0.4:
        wearable = sorted(key for key, item in kinds["items"].items() if item.keys() & {"onAttack", "slot", "type"})
        request["equipment"] = rng.sample(wearable, min(3, len(wearable)))
    request["fields"] = rng.choice([{}, {"x": rng.choice([0, 3, 4.5]), "y": rng.choice([0, 4, 40])}])
    changed = {key: request[key] for key in request.keys() & {"equipment"}}
    kinds[kind][name] = {**kinds[kind][name], **request["fields"], **changed}
    return {key: value for key, value in request.items() if value is not None}


def next_step(rng, kinds, has_every_rule):
    designer, attributes = Designer(rng), list(kinds["attributes"])
    effect = rng.choice(sorted(kinds["effects"]))
    rows = [{"id": effect, "value": rng.choice([2, "1d4"]), **designer.some(duration="4s")}]
    if has_every_rule:
        timed = designer.modifier() | designer.some(duration=rng.choice([2, "1.5m"]))
        other = rng.choice([designer.modifier(), {"propertyKey": designer.path(), **HALVE}])
        mistake = rng.choice(
            [{"id": "nope"}, {"id": "cut", "duration": "soon"}, timed | {"propertyKey": "attributes/hp"}]
        )
        rows = rng.choice([designer.several(designer.blow), [timed, other], rows, [*rows, mistake]])
    steps = [
        *[{"do": "attack"}] * 8,
        *[{"do": "apply", "rows": rows, **designer.some(source="aura", byOther=True)}] * 4,
        {"do": "remove", "name": rng.choice(["aura", effect])},
        {"do": "end newest"},
        {"do": "set", "name": rng.choice([*attributes, "nope"]), "value": rng.choice([0, 3, 7.5, 25, 10**6])},
        {"do": "unmet", "needs": requirement(rng, attributes)},
        {"do": "loot"},
        {"do": "effects of", "id": rng.choice(sorted(k for k, item in kinds["items"].items() if "onAttack" in item))},
        {"do": "treasure", "id": rng.choice(sorted(kinds["treasures"]))},
    ]
    return {"who": rng.randint(0, 1), **rng.choice(steps)}


def take_step(step, who, other):
    game = who.game
    match step["do"]:
        case "attack":
            result = who.attack(other)
            seconds, who._busy_until = who.busy_for, 0  # No time passes in a kit.
            if result.refused:
                return [result.refused, result.reason]
            outcomes = [
                [it.id, it.target is who, it.amount, it.roll and str(it.roll), it.saved, it.negated, it.critical]
                for it in result.outcomes
            ]
            return [result.hit, result.critical, result.amount, result.roll and str(result.roll), seconds, outcomes]
        case "apply":
            result = who.apply(step["rows"], step.get("source"), user=other if "byOther" in step else None)
            return result.refused and [result.refused, result.reason]
        case "effects of":
            result = who.apply(game.content["items"][step["id"]]["onAttack"])
            return result.refused and [result.refused, result.reason]
        case "remove":
            who.remove(step["name"])
        case "end newest":
            for active in [active for active in who._effects.all if active.id and not active.holding][-1:]:
                active.end()
        case "set":
            who.set(step["name"], step["value"])
        case "unmet":
            return list(map(game.content.translate, requirements.unmet(who, step["needs"])))
        case "loot":
            return [[drop["id"], drop["quantity"]] for drop in game.loot(who)]
        case "treasure":
            drops = treasure.roll(game.content["treasures"][step["id"]], game.content, who, rng=game.rng)
            return [[drop["id"], drop["quantity"]] for drop in drops]
    return None


def state(creature, watched):
    values = {name: creature.stat(name) for name in watched["stats"]}
    return {
        "stats": values,
        "bases": {name: creature.base(name) for name in values if not isinstance(values[name], str | bool)},
        "down": creature.is_down,
        "effects": [
            [it.id, it.is_timed, it.tick is not None, it.saved, it.source, it.holding, it.weapon]
            for it in creature._effects.all
            if it.id
        ],
        "is": [creature.entry_id, creature.name, creature.has_effect("poison"), creature.is_blocked("attacks")],
        "equipped": {slot: item["id"] for slot, item in creature["equipped"].items() if item},
        "items": [creature.count(name) for name in watched["items"]],
    }
