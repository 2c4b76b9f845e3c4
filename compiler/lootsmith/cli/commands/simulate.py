"""`lootsmith simulate`: plays fights many times, and fails where a scenario's figures are not as it expects."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..checking import check_with_progress, exit_with_report
from ..options import (
    baseline_option,
    config_option,
    content_argument,
    fight_options,
    format_option,
    output_file_option,
    plugin_option,
)
from ..output import refuse_output_among_sources, write_output
from ..progress import ProgressDisplay

if TYPE_CHECKING:
    from ...analysis.fights.simulation import Simulation
    from ...driver import Run


@click.command()
@content_argument
@click.option("--scenario", "wanted", multiple=True, metavar="ID", help="Play this one only. May be repeated.")
@click.option("--party", multiple=True, metavar="ID[:LEVEL]", help="A character or monster. May be repeated.")
@click.option("--against", multiple=True, metavar="ID[:LEVEL]", help="A monster or an encounter. May be repeated.")
@fight_options
@click.option("--show-fight", type=click.IntRange(min=1), metavar="N", help="Print fight N blow by blow instead.")
@format_option("text", "markdown", "json")
@output_file_option
@baseline_option
@config_option
@plugin_option
def simulate(
    content: tuple[Path, ...],
    wanted: tuple[str, ...],
    party: tuple[str, ...],
    against: tuple[str, ...],
    runs: int,
    seed: int,
    jobs: int | None,
    show_fight: int | None,
    output_format: str,
    output: Path | None,
    baseline: Path | None,
    config: Path | None,
    plugins: tuple[Path, ...],
) -> None:
    """Play the scenarios, and fail if a figure is outside what one expects.

    With --party and --against, play that fight instead. Further CONTENT folders are mods.
    """
    from ...analysis.content import ContentView
    from ...analysis.fights.estimates import estimate
    from ...analysis.fights.simulation import Simulation
    from ...report.fights import results
    from ...report.machines import fit_job_summary
    from ...report.markup import Text
    from ...tools.scenarios import choose_scenarios, demand_game

    if absent := next((path for path in content if not path.exists() and path != Path("content")), None):
        raise click.UsageError(
            f"There is no file or folder '{absent}'. If it is an id, put --scenario, --party or --against before it."
        )
    refuse_output_among_sources(output, [*content, baseline, config, *plugins])
    run = check_with_progress(content, config, plugins, baseline)
    if not run.game.stopped:
        demand_game(run.game)
    if not run.ok:
        exit_with_report(run)
    _print_warnings(run)
    scenarios = choose_scenarios(run.game, wanted, party, against)
    simulations = [Simulation(run.game.cached(ContentView), scenario, seed) for scenario in scenarios]
    if show_fight:
        write_output(_blow_by_blow(simulations, show_fight, output_format), output)
        return
    with ProgressDisplay() as progress:
        estimates = estimate(simulations, runs, jobs, progress("Playing fights", runs * len(simulations)))
    if output_format == "markdown":
        write_output(fit_job_summary(results.render_markdown(estimates)), output)
    else:
        write_output((results.render_json if output_format == "json" else results.render_text)(estimates), output)
    misses = [line for each in estimates for line in results.misses(each, Text())]
    for line in misses if output or output_format != "text" else ():  # The report has gone where no log shows it.
        click.echo(f"error: {line}", err=True)
    sys.exit(1 if misses else 0)


def _print_warnings(run: "Run") -> None:
    """Those in the scenarios, where a misspelt field would otherwise change the figures unseen."""
    from ...analysis.fights.scenario import KIND
    from ...report.text import render_text

    if findings := [finding for finding in run.findings if finding.kind == KIND]:
        click.echo(render_text(findings), nl=False, err=True)


def _blow_by_blow(simulations: Sequence["Simulation"], number: int, output_format: str) -> str:
    from ...report.fights.narration import narrate, render_lines
    from ...report.markup import Markdown, Text

    stories = {each.scenario.id: each.play(number, narrate) for each in simulations}
    if output_format == "json":
        return json.dumps({key: [line._asdict() for line in lines] for key, lines in stories.items()}, indent=2) + "\n"
    markup = Markdown() if output_format == "markdown" else Text()
    blocks = (
        (markup.heading(f"{markup.name(key)}, fight {number}"), markup.verbatim(render_lines(lines)))
        for key, lines in stories.items()
    )
    return markup.page([block for pair in blocks for block in pair])
