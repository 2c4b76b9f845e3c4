"""Every output recorded from the JavaScript libraries is matched exactly."""

from lootsmith.runtime import messages, modifiers, progression, requirements, skills


def camel(fields):
    def rename(name):
        first, *rest = name.split("_")
        return first + "".join(map(str.title, rest))

    return {rename(name): value for name, value in fields.items() if value is not None}


def test_requirements(vectors):
    for case in vectors("requirements"):
        wearer, needs = case["input"]["wearer"], case["input"]["requirements"]
        assert requirements.met(wearer, needs) is case["expected"]["met"], case
        assert bool(requirements.unmet(wearer, needs)) is not case["expected"]["met"], case


def test_percent(vectors):
    for case in vectors("percent"):
        assert modifiers.apply(case["input"]["value"], case["input"]["modifier"]) == case["expected"]["result"], case


def test_modifiers(vectors):
    for case in vectors("modifiers"):
        given = camel(case["input"])
        limits = {name: f"stats/{name}Value" for name in ("minProperty", "maxProperty") if f"{name}Value" in given}
        target, modifier = {"stats": dict(given)}, modifiers.create({**given, **limits, "propertyKey": "stats/start"})
        modifier.apply(target)
        applied = target["stats"]["start"]
        modifier.revert(target)
        assert {"after_apply": applied, "after_revert": target["stats"]["start"]} == case["expected"], case


def test_damage(vectors, events):
    for case in vectors("damage"):
        given = case["input"]
        totals = {f"{name}Properties": [name] for name in ("attack", "defense", "aim", "dodge")}
        entry = {**camel(given), **totals, "id": "hit", "type": "attack", "affectedProperty": "hp"}
        target = dict(given)
        result = skills.create(entry, {**given, "id": "p1"}, events=events).execute(target)
        got = {"applied": result.applied, "dodged": result.dodged, "damage": result.amount, "new_hp": target["hp"]}
        assert got == case["expected"], case


def test_levels(vectors, events, client):
    def snapshot(path):
        sent, client[:] = list(client), []
        state = {"level": path.level, "exp": path.experience, "label": path.label, "skills": path.skills}
        return {**state, "stats": path.owner["stats"], "next_level_exp": path.next_level_experience, "messages": sent}

    for case in vectors("levels"):
        entry, expected = camel(case["input"]), case["expected"]
        entry["levels"] = [camel(level) for level in entry["levels"]]
        for level in entry["levels"]:
            level["modifiers"] = [
                {**one, "propertyKey": f"stats/{one['property']}"} for one in level.get("modifiers", ())
            ]
        owner = {"id": "p1", "stats": entry["stats"]}
        sender = messages.Sender(owner, client, events=events)
        path = progression.create(entry, owner, entry["currentLevel"], entry["currentExp"], events=events)
        thresholds = {str(number): level["requiredExperience"] for number, level in path.levels.items()}
        assert thresholds == expected["required_experience_by_level"], case["name"]
        assert snapshot(path) == expected["after_init"], case["name"]
        for step, after in zip(entry["steps"], expected["after_steps"], strict=True):
            getattr(path, step["action"])(*([step["amount"]] if "amount" in step else []))
            assert snapshot(path) == after, case["name"]
        sender.close()
