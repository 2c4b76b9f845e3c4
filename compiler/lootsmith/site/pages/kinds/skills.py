"""The pages of skills."""

from typing import Any

from markupsafe import Markup

from ....analysis.amounts import depends_on_level, spread, summary, with_constants
from ....runtime._core.defaults import DEFAULTS, TOTAL_OPERATOR
from ....runtime._game.holdings import is_passive
from ...render.distribution import distribution
from ...render.formulas import assuming, by_level, range_text, with_figure
from ...render.modifiers import conditions_phrase, modifier_items
from ...render.text import EMPTY, amount, duration, formula, html, join, label, number, percentage
from ...render.words import say, word
from ..card import Card
from ..columns import fixed_columns
from ..kind_page import KindPage
from . import _headings as headings
from ._abilities import add_cost, add_effects, add_modifier_keys
from ._stats import stat_backlinks

_LEVELS = (1, 5, 10, 20)
_TOTALS = {
    "attackProperties": "User's attack",
    "defenseProperties": "Target's defense",
    "aimProperties": "User's aim",
    "dodgeProperties": "Target's dodge",
}
_TERMS = {
    "inc": "+ {stat}",
    "dec": "\N{MINUS SIGN} {stat}",
    "mul": "\N{MULTIPLICATION SIGN} {stat}",
    "div": "\N{DIVISION SIGN} {stat}",
    "inc_p": "+ {stat} percent",
    "dec_p": "\N{MINUS SIGN} {stat} percent",
    "set": "replaced by {stat}",
}
_ENGINE_FIELDS = (
    *("rangeAutomaticValidation", "rangePropertyX", "rangePropertyY", "rangeTargetPropertyX", "rangeTargetPropertyY"),
    "ownerIdProperty",
)


def _take(card: Card, key: str) -> Any:
    return card.take(key, DEFAULTS[key])


def _fill_card(card: Card) -> None:
    context, has_game = card.context, card.context.project.game is not None
    is_untyped_action = has_game and not card.get("type") and not is_passive(card.entry.value)
    card.subtitle.append(say("Active") if is_untyped_action else html(label(_take(card, "type"))))
    card.footnote(*_ENGINE_FIELDS)
    add_modifier_keys(card)
    if (damage := card.take("hitDamage")) is not None:
        card.facts.append(("Damage roll", formula(damage)))
        _damage(card, with_constants(damage, context.project))
    for key, name in (("castTime", "Cast time"), ("skillDelay", "Cooldown")):
        if time := _take(card, key):
            card.stats.append((name, _milliseconds(card, time)))
    for key, name in (("range", "Range"), ("usesLimit", "Uses")):
        if value := _take(card, key):
            card.stats.append((name, with_figure(context, value, exact=True)))
    _critical(card)
    card.requirements()
    if conditions := card.take("ownerConditions"):
        card.facts.append(("Usable while", conditions_phrase(context, conditions)))
    if modifiers := card.take("targetEffects"):
        lasts = _take(card, "duration")
        time = with_figure(context, lasts, exact=True) if isinstance(lasts, str) else lasts
        lead = say("For {time}:", time=duration(time)) if lasts else ""
        card.section("To the target", context.macro("effects", lead, modifier_items(context, modifiers)))
    if modifiers := card.take("ownerEffects"):
        card.section("To the user", context.macro("effects", "", modifier_items(context, modifiers)))
    if has_game:
        add_cost(card)
        add_effects(card)
    if rules := [*_hit_rules(card), *_dodge_rules(card), *_projectile(card)]:
        card.section("How it lands", context.macro("facts", [(word(name), rule) for name, rule in rules]))


def _milliseconds(card: Card, time: float | str) -> Markup:
    if isinstance(time, str):
        return say("{time} ms", time=with_figure(card.context, time, exact=True))
    return say("{time} s", time=amount(time / 1000))


def _critical(card: Card) -> None:
    if chance := _take(card, "criticalChance"):
        figure = with_figure(card.context, chance, exact=True)
        card.stats.append(
            ("Critical chance (%)", figure) if isinstance(chance, str) else ("Critical chance", percentage(chance))
        )
        times, extra = _take(card, "criticalMultiplier"), _take(card, "criticalFixedValue")
        pattern = "\N{MULTIPLICATION SIGN}{times} + {extra}" if extra else "\N{MULTIPLICATION SIGN}{times}"
        times, extra = (with_figure(card.context, each, exact=True) for each in (times, extra))
        card.facts.append(("A critical", say(pattern, times=times, extra=extra)))


def _damage(card: Card, damage: float | str) -> None:
    context, ends = card.context, (damage,)
    if (totals := spread(ends)) is None:
        return
    table = EMPTY
    if depends_on_level(ends):
        card.stats.append((assuming(word("Damage"), ends), by_level(context, lambda at: range_text(summary(ends, at)))))
        spreads = [(level, each) for level in _LEVELS if (each := summary(ends, level))]
        rows = [(str(level), range_text(each), number(each.mean)) for level, each in spreads]
        table = context.table(("Level", "Damage", "Mean"), rows)
    else:
        card.stats.append(("Damage", range_text(totals)))
    chances = assuming(word("Chance of each total"), ends, level="1")
    caption = say("{chances}, before attack and defense. The mean is {mean}", chances=chances, mean=number(totals.mean))
    card.section("Damage", distribution(context, caption.unescape(), totals.chances), table)


def _hit_rules(card: Card) -> list[tuple[str, str]]:
    rules: list[tuple[str, str]] = []
    if affected := card.take("affectedProperty"):
        pattern = "{stat}, even below 0" if card.take("allowEffectBelowZero") else "{stat}"
        rules.append(("Lowers", say(pattern, stat=card.links.stat(affected))))
    if card.take("applyDirectDamage"):
        rules.append(("Direct damage", say("Attack and defense do not count")))
    totals = {key: paths for key in _TOTALS if (paths := card.take(key))}
    operators = card.take("propertiesTotalOperators", {})
    for key, paths in totals.items():
        terms = (say(_TERMS[operators.get(path, TOTAL_OPERATOR)], stat=card.links.stat(path)) for path in paths)
        rules.append((_TOTALS[key], join(terms, " ").removeprefix("+ ")))
    return rules


def _dodge_rules(card: Card) -> list[tuple[str, str]]:
    if not card.context.idle.played(card.entry).get("dodgeProperties"):
        return []
    rules: list[tuple[str, str]] = []
    if _take(card, "dodgeFullEnabled"):
        ratio = _take(card, "dodgeOverAimSuccess")
        pattern = "When dodge is more than aim" if ratio == 1 else "When dodge is more than {ratio} times aim"
        rules.append(("Dodged", say(pattern, ratio=with_figure(card.context, ratio, exact=True))))
    parts = (("damageAffected", "The damage"), ("criticalAffected", "A critical's bonus"))
    return rules + [("Dodge above aim lowers", word(part)) for key, part in parts if card.take(key)]


def _projectile(card: Card) -> list[tuple[str, str]]:
    keys = ("magnitude", "objectWidth", "objectHeight")
    if not all(map(card.get, keys)):
        return []
    speed, width, height = (amount(card.take(key)) for key in keys)
    pattern = "{width} by {height}, at speed {speed}. It hits whatever is in its way"
    if card.take("validateTargetOnHit"):
        pattern = "{width} by {height}, at speed {speed}. It hits only its intended target"
    return [("Projectile", say(pattern, width=width, height=height, speed=speed))]


PAGE = KindPage(
    "skills",
    menu_position=30,
    fill_card=_fill_card,
    extra_backlinks=stat_backlinks,
    relations=(headings.SPENDS,),
    columns=fixed_columns(
        {"type": "Type", "hitDamage": "Damage", "skillDelay": "Cooldown (ms)", "castTime": "Cast time (ms)"}
    ),
)
