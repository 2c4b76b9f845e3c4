"""`lootsmith roll`: rolls dice, or prints their exact odds."""

import click


def _parse_variables(context: click.Context, option: click.Parameter, pairs: tuple[str, ...]) -> dict[str, float]:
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
@click.option("--var", "variables", multiple=True, metavar="NAME=N", callback=_parse_variables, help="Set a variable.")
def roll(expression: str, seed: int | None, as_json: bool, odds: bool, variables: dict[str, float]) -> None:
    """Roll dice, such as 4d6k3+2, or show their odds."""
    import json
    from random import Random

    from ...runtime import dice

    try:
        if odds:
            from ..odds import render_odds

            click.echo(render_odds(expression, variables, as_json))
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
