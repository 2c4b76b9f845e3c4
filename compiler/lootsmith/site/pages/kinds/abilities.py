"""The cards of skills, spells and feats."""

from markupsafe import Markup

from ....base.wording import count
from ...index.amounts import caveat, spread, variables_in
from ...render.effects import conditions_phrase, effect_rows, modifier_phrase, property_name
from ...render.text import NOTHING, amount, duration, html, join, label, number, span
from ..card import Card

_LEVELS = (1, 5, 10, 20)
_CONTESTS = (
    ("attackProperties", "User's attack"),
    ("defenseProperties", "Target's defense"),
    ("aimProperties", "User's aim"),
    ("dodgeProperties", "Target's dodge"),
)
_JOINS = {"inc": "+", "dec": "&minus;", "mul": "&times;", "div": "&divide;", "inc_p": "+ % of", "dec_p": "&minus; % of"}
# These say how a game's code is wired up, which is nothing to a player. The designers' fold has them.
_WIRING = (
    *("rangeAutomaticValidation", "rangePropertyX", "rangePropertyY", "rangeTargetPropertyX", "rangeTargetPropertyY"),
    "ownerIdProperty",
)


def skill(card: Card) -> None:
    card.subtitle.append(html(label(card.take("type", "passive"))))
    for key in _WIRING:
        card.take(key)
    if (damage := card.take("hitDamage")) is not None:
        card.facts.append(("Damage roll", amount(damage)))
        _damage(card, damage)
    if cast := card.take("castTime"):
        card.stats.append(("Cast time", f"{number(cast / 1000)} s"))
    if delay := card.take("skillDelay"):
        card.stats.append(("Cooldown", f"{number(delay / 1000)} s"))
    for key, name in (("range", "Range"), ("usesLimit", "Uses")):
        if value := card.take(key):
            card.stats.append((name, number(value)))
    times, extra = card.take("criticalMultiplier", 1), card.take("criticalFixedValue", 0)
    if chance := card.take("criticalChance"):
        card.stats.append(("Critical chance", f"{number(chance)}%"))
        card.facts.append(
            ("A critical", f"\N{MULTIPLICATION SIGN}{number(times)}" + (f" + {number(extra)}" if extra else ""))
        )
    card.requirements()
    if conditions := card.take("ownerConditions"):
        card.facts.append(("Usable while", conditions_phrase(card.catalog, conditions)))
    lasts = card.take("duration")
    for key, heading, lead in (
        ("targetEffects", "To the target", f"For {duration(lasts)}:" if lasts else ""),
        ("ownerEffects", "To the user", ""),
    ):
        if modifiers := card.take(key):
            rows = join((Markup("<li>{}</li>").format(modifier_phrase(card.catalog, each)) for each in modifiers), "")
            card.section(heading, card.context.part("effects", lead, rows))
    if rules := [*_contest(card), *_projectile(card)]:
        card.section("How it lands", card.context.part("facts", rules))


def _damage(card: Card, damage: float | str) -> None:
    totals, note = spread((damage,)), caveat((damage,))
    if totals is None:
        return
    card.stats.append(("Damage" + (note if "level" in note else ""), span(totals.low, totals.high)))
    by_level = NOTHING
    if "LVL" in variables_in(damage):
        spreads = [(level, each) for level in _LEVELS if (each := spread((damage,), level))]
        rows = [(str(level), span(each.low, each.high), number(each.mean)) for level, each in spreads]
        by_level = card.context.table(("Level", "Damage", "Mean"), rows)
    caption = f"Chance of each total{note}, before attack and defense. The mean is {number(totals.mean)}"
    card.section("Damage", card.context.distribution(caption, totals.chances), by_level)


def _contest(card: Card) -> list[tuple[str, str]]:
    rules: list[tuple[str, str]] = []
    if affected := card.take("affectedProperty"):
        below = ", even below 0" if card.take("allowEffectBelowZero") else ""
        rules.append(("Lowers", property_name(card.catalog, affected) + below))
    operators, is_direct = card.take("propertiesTotalOperators", {}), card.take("applyDirectDamage")
    if is_direct:
        rules.append(("Direct damage", "Attack and defense do not count"))
    can_dodge = bool(card.entry.value.get("dodgeProperties"))
    for key, name in _CONTESTS:
        if (paths := card.take(key)) and not (is_direct and key in ("attackProperties", "defenseProperties")):
            terms = (
                f"{_JOINS.get(operators.get(path, 'inc'), 'replaced by')} {property_name(card.catalog, path)}"
                for path in paths
            )
            rules.append((name, Markup(" ".join(terms).removeprefix("+ "))))
    ratio = card.take("dodgeOverAimSuccess", 1)
    if card.take("dodgeFullEnabled", True) and can_dodge:
        rules.append(("Dodged", "When dodge is more than " + ("aim" if ratio == 1 else f"{number(ratio)} times aim")))
    parts = (("damageAffected", "The damage"), ("criticalAffected", "A critical's bonus"))
    rules += [("Dodge above aim lowers", part) for key, part in parts if card.take(key)]
    return rules


def _projectile(card: Card) -> list[tuple[str, str]]:
    speed, width, height = (card.take(key) for key in ("magnitude", "objectWidth", "objectHeight"))
    hits = "only its intended target" if card.take("validateTargetOnHit") else "whatever is in its way"
    if not (speed and width and height):
        return []
    return [("Projectile", f"{number(width)} by {number(height)}, at speed {number(speed)}. It hits {hits}")]


def spell(card: Card) -> None:
    if book := card.take("spellBook"):
        card.subtitle.append(card.catalog.text(book, card.context.shape("spells").child("spellBook")))
    if (level := card.take("spellLevel")) is not None:
        card.stats.append(("Spell level", number(level)))
    for key, cost in card.take("cost", {}).items():
        card.stats.append((card.catalog.mention("attributes", key) + " cost", number(cost)))
    if cast_with := card.take("spellSkill"):
        card.facts.append(("Cast with", card.catalog.mention("skills", cast_with)))
    _requirements_and_effects(card)


def feat(card: Card) -> None:
    if daily := card.take("usesPerDay"):
        card.facts.append(("Limit", count(daily, "use") + " a day"))
    if lesser := card.take("replaces"):
        card.facts.append(("Replaces", card.catalog.mention("feats", lesser)))
    _requirements_and_effects(card)


def _requirements_and_effects(card: Card) -> None:
    card.requirements()
    if effects := card.take("effects"):
        card.section("Effects", card.context.part("effects", "", effect_rows(card.context, effects)))
