"""The pages of skills."""

from markupsafe import Markup

from ....analysis.amounts import spread, variables_in, with_constants
from ....runtime._game.holdings import is_passive
from ...render.effects import conditions_phrase, effect_rows, modifier_phrase, property_name
from ...render.text import EMPTY, amount, caveat, duration, html, join, label, number, span
from ..card import Card
from ..columns import fixed_columns
from ..kind_page import KindPage
from ._abilities import add_cost

_LEVELS = (1, 5, 10, 20)
_PROPERTY_LISTS = (
    ("attackProperties", "User's attack"),
    ("defenseProperties", "Target's defense"),
    ("aimProperties", "User's aim"),
    ("dodgeProperties", "Target's dodge"),
)
_OPERATOR_SIGNS = {
    "inc": "+",
    "dec": "&minus;",
    "mul": "&times;",
    "div": "&divide;",
    "inc_p": "+ % of",
    "dec_p": "&minus; % of",
}
# Settings for a game's code, of no use to a player. The section for designers shows them.
_ENGINE_FIELDS = (
    *("rangeAutomaticValidation", "rangePropertyX", "rangePropertyY", "rangeTargetPropertyX", "rangeTargetPropertyY"),
    "ownerIdProperty",
)


def _fill_card(card: Card) -> None:
    is_used = card.context.project.game is not None and not is_passive(card.entry.value)
    card.subtitle.append(html(label(card.take("type", "active" if is_used else "passive"))))
    for key in _ENGINE_FIELDS:
        card.take(key)
    if (damage := card.take("hitDamage")) is not None:
        card.facts.append(("Damage roll", amount(damage)))
        _damage(card, with_constants(damage, card.context.project))
    if cast := card.take("castTime"):
        card.stats.append(("Cast time", _milliseconds(cast)))
    if delay := card.take("skillDelay"):
        card.stats.append(("Cooldown", _milliseconds(delay)))
    for key, name in (("range", "Range"), ("usesLimit", "Uses")):
        if value := card.take(key):
            card.stats.append((name, amount(value)))
    times, extra = card.take("criticalMultiplier", 1), card.take("criticalFixedValue", 0)
    if chance := card.take("criticalChance"):
        card.stats.append(("Critical chance", f"{amount(chance)}%"))
        card.facts.append(
            ("A critical", f"\N{MULTIPLICATION SIGN}{amount(times)}" + (f" + {amount(extra)}" if extra else ""))
        )
    card.requirements()
    if conditions := card.take("ownerConditions"):
        card.facts.append(("Usable while", conditions_phrase(card.links, conditions)))
    lasts = card.take("duration")
    for key, heading, lead in (
        ("targetEffects", "To the target", f"For {duration(lasts)}:" if lasts else ""),
        ("ownerEffects", "To the user", ""),
    ):
        if modifiers := card.take(key):
            rows = join((Markup("<li>{}</li>").format(modifier_phrase(card.links, each)) for each in modifiers), "")
            card.section(heading, card.context.macro("effects", lead, rows))
    if card.context.project.game is not None:
        add_cost(card)
        if effects := card.take("effects"):
            card.section("Effects", card.context.macro("effects", "", effect_rows(card.context, effects)))
    if rules := [*_hit_rules(card), *_projectile(card)]:
        card.section("How it lands", card.context.macro("facts", rules))


def _milliseconds(time: float | str) -> str:
    return f"{time} ms" if isinstance(time, str) else f"{number(time / 1000)} s"


def _damage(card: Card, damage: float | str) -> None:
    totals, note = spread((damage,)), caveat((damage,))
    if totals is None:
        return
    card.stats.append(("Damage" + (note if "level" in note else ""), span(totals.low, totals.high)))
    by_level = EMPTY
    if "LVL" in variables_in(damage):
        spreads = [(level, each) for level in _LEVELS if (each := spread((damage,), level))]
        rows = [(str(level), span(each.low, each.high), number(each.mean)) for level, each in spreads]
        by_level = card.context.table(("Level", "Damage", "Mean"), rows)
    caption = f"Chance of each total{note}, before attack and defense. The mean is {number(totals.mean)}"
    card.section("Damage", card.context.distribution(caption, totals.chances), by_level)


def _hit_rules(card: Card) -> list[tuple[str, str]]:
    rules: list[tuple[str, str]] = []
    if affected := card.take("affectedProperty"):
        below = ", even below 0" if card.take("allowEffectBelowZero") else ""
        rules.append(("Lowers", property_name(card.links, affected) + below))
    operators, is_direct = card.take("propertiesTotalOperators", {}), card.take("applyDirectDamage")
    if is_direct:
        rules.append(("Direct damage", "Attack and defense do not count"))
    can_dodge = bool(card.entry.value.get("dodgeProperties"))
    for key, name in _PROPERTY_LISTS:
        if (paths := card.take(key)) and not (is_direct and key in ("attackProperties", "defenseProperties")):
            terms = (
                f"{_OPERATOR_SIGNS.get(operators.get(path, 'inc'), 'replaced by')} {property_name(card.links, path)}"
                for path in paths
            )
            rules.append((name, Markup(" ".join(terms).removeprefix("+ "))))
    ratio = card.take("dodgeOverAimSuccess", 1)
    if card.take("dodgeFullEnabled", True) and can_dodge:
        rules.append(("Dodged", "When dodge is more than " + ("aim" if ratio == 1 else f"{amount(ratio)} times aim")))
    parts = (("damageAffected", "The damage"), ("criticalAffected", "A critical's bonus"))
    rules += [("Dodge above aim lowers", part) for key, part in parts if card.take(key)]
    return rules


def _projectile(card: Card) -> list[tuple[str, str]]:
    speed, width, height = (card.take(key) for key in ("magnitude", "objectWidth", "objectHeight"))
    hits = "only its intended target" if card.take("validateTargetOnHit") else "whatever is in its way"
    if not (speed and width and height):
        return []
    return [("Projectile", f"{number(width)} by {number(height)}, at speed {number(speed)}. It hits {hits}")]


PAGE = KindPage(
    "skills",
    menu_position=30,
    fill_card=_fill_card,
    columns=fixed_columns(
        {"type": "Type", "hitDamage": "Damage", "skillDelay": "Cooldown (ms)", "castTime": "Cast time (ms)"}
    ),
)
