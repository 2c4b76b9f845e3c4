"""A plugin that finds items nobody would buy: lootsmith check --plugin examples/outclassed.py"""

from collections import defaultdict

import lootsmith

# Fields that make an item neither better nor worse in play.
IGNORED = {"id", "formerIds", "name", "description", "unidentifiedName", "unidentifiedDescription", "icon"}
IGNORED |= {"cost", "crafting", "assayingValue", "tags", "hidden"}


def values(holder, path=()):
    """Each value inside an item, with the steps that lead to it."""
    for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
        if isinstance(value, dict | list):
            yield from values(value, (*path, key))
        else:
            yield (*path, key), value


def measure(item):
    """The item's scores, where more is better, and the rest, which must match for two items to be compared."""
    scores, rest = {}, set()
    for path, value in values({key: item[key] for key in item.keys() - IGNORED}):
        is_number = isinstance(value, int | float)
        if is_number and (path == ("attributes", "weight") or (path[0] == "requirements" and path[-1] == "min")):
            scores[path] = -value
        elif is_number and (path[0] in ("attributes", "skills") or path[-1] in ("minValue", "maxValue")):
            scores[path] = value
        else:
            rest.add((path, value))
    return scores, frozenset(rest)


@lootsmith.rule("studio/outclassed")
def outclassed(content):
    """An item is no better in any way than a cheaper one."""
    alike = defaultdict(list)
    for item in content["items"].values():
        scores, rest = measure(item)
        if item.get("cost") and any(score > 0 for score in scores.values()):  # A gem or an ore has nothing to compare.
            alike[rest].append((item, scores))
    for group in alike.values():
        group.sort(key=lambda row: row[0]["cost"])
        for item, scores in group:
            for cheaper, theirs in group:
                is_as_good = all(theirs.get(path, 0) >= scores.get(path, 0) for path in {*scores, *theirs})
                if cheaper["cost"] < item["cost"] and is_as_good:
                    yield lootsmith.Problem(
                        item,
                        "cost",
                        f"This costs {item['cost']}, but is no better in any way than '{cheaper['id']}'.",
                        hint=f"Lower its cost to {cheaper['cost']} or less, or make it better at something.",
                        related=[lootsmith.Problem(cheaper, "cost", f"That one costs {cheaper['cost']}.")],
                    )
                    break
