"""`lootsmith roll`: dice notation goes in, and a roll or its exact odds come out."""

import json
import math
from collections.abc import Mapping
from fractions import Fraction
from random import Random

import click

_BAR = 40
_ROWS = 60


def _variables(context: click.Context, option: click.Parameter, pairs: tuple[str, ...]) -> dict[str, float]:
    variables: dict[str, float] = {}
    for pair in pairs:
        name, _, text = pair.partition("=")
        try:
            variables[name] = int(text) if text.lstrip("+-").isdigit() else float(text)
        except ValueError:
            raise click.BadParameter(f"'{pair}' is not a name and a number, such as LVL=5.") from None
    return variables


@click.command(context_settings={"ignore_unknown_options": True})  # So that a roll may start with a minus.
@click.argument("expression", metavar="EXPR")
@click.option("--seed", type=int, help="Roll the same dice every time.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")
@click.option("--odds", is_flag=True, help="Show the exact chance of every total.")
@click.option("--var", "variables", multiple=True, metavar="NAME=N", callback=_variables, help="Set a variable.")
def roll(expression: str, seed: int | None, as_json: bool, odds: bool, variables: dict[str, float]) -> None:
    """Roll dice, such as 4d6k3+2, or show their odds."""
    from ..runtime import dice

    try:
        if odds:
            click.echo(_odds(expression, variables, as_json))
        else:
            result = dice.roll(expression, Random(seed), variables)
            click.echo(json.dumps(result.to_json()) if as_json else str(result))
    except dice.DiceError as error:
        start = max(0, error.column - 60)
        shown = "".join(letter if letter.isprintable() else " " for letter in expression[start : start + 76])
        click.echo(f"error: {error.reason} (column {error.column})", err=True)
        click.echo(f"  {shown}\n  {'^':>{error.column - start}}", err=True)
        raise click.exceptions.Exit(2) from None
    for message, hint in dice.traps(expression):
        click.echo(f"note: {message} {hint}", err=True)


def _odds(expression: str, variables: Mapping[str, float], as_json: bool) -> str:
    from ..analysis import odds

    chances = odds.distribution(expression, variables)
    low, mean, high = min(chances), float(odds.mean(chances)), max(chances)
    depth = odds.EXPLOSION_DEPTH if odds.is_cut_off(expression) else None
    if as_json:
        rows = [{"total": total, "chance": float(chance), "exact": str(chance)} for total, chance in chances.items()]
        summary = {"expression": expression, "min": low, "mean": mean, "max": high, "explosionDepth": depth}
        return json.dumps({**summary, "odds": rows})
    lines = [*_histogram(chances), "", f"minimum {low}, mean {round(mean, 3):.12g}, maximum {high}"]
    if depth:
        lines.append(f"Exploding dice are cut off after {depth} explosions each. A real roll can go further.")
    return "\n".join(lines)


def _histogram(chances: Mapping[float, Fraction]) -> list[str]:
    """A row for each total. Where that is too many, the thin tails are gathered, and then neighbours share a row."""
    totals = list(chances)
    head: list[float] = []
    tail: list[float] = []
    if len(totals) > _ROWS:
        peak = max(chances.values())
        visible = [index for index, total in enumerate(totals) if chances[total] * 1000 >= peak]
        head, totals, tail = totals[: visible[0]], totals[visible[0] : visible[-1] + 1], totals[visible[-1] + 1 :]
    size = 1 if len(totals) <= 2 * _ROWS else math.ceil(len(totals) / _ROWS)
    groups = filter(None, [head, *(totals[start : start + size] for start in range(0, len(totals), size)), tail])
    rows = [
        (f"{group[0]} to {group[-1]}" if len(group) > 1 else str(group[0]), sum(chances[total] for total in group))
        for group in groups
    ]
    width, tallest = max(len(label) for label, _ in rows), max(chance for _, chance in rows)
    return [
        f"{label:>{width}} {_percent(float(chance)):>7} {'#' * round(chance / tallest * _BAR)}".rstrip()
        for label, chance in rows
    ]


def _percent(chance: float) -> str:
    return "<0.01%" if chance < 0.0001 else f"{chance:.2%}"
