"""Chooses the scenarios that `simulate` plays, and says what to do when there are none."""

from collections.abc import Sequence

from ..analysis.content import ContentView
from ..analysis.fights.scenario import AGAINST, KIND, KINDS_ON_SIDE, PARTY, Member, Scenario, scenarios_of
from ..base.errors import UsageError
from ..base.names import noun
from ..base.wording import quote
from ..project.compilation import Compilation
from .lookup import find_finished

MAX_LEVEL = 1_000_000
_AD_HOC = "name two sides, as in --party ID:LEVEL --against ID"


def demand_game(game: Compilation) -> None:
    if game.project.game is None:
        raise UsageError(
            "Fights need a [game] table in lootsmith.toml, to say what health is and how an attack goes. Add these "
            'lines, with the id of your own attribute:\n\n[game]\nhealth = "hp"\n\ndocs/game.md has the rest.'
        )


def choose_scenarios(
    game: Compilation, wanted: Sequence[str], party: Sequence[str], against: Sequence[str]
) -> list[Scenario]:
    """Those that are named, or else all of the game's."""
    if bool(party) != bool(against):
        raise UsageError(f"--party and --against go together: {_AD_HOC}.")
    sides = [(PARTY, text) for text in party] + [(AGAINST, text) for text in against]
    name = f"{'+'.join(party)} vs {'+'.join(against)}"
    ad_hoc = [Scenario(name, [_member(game, side, text) for side, text in sides])] if sides else []
    if ad_hoc and not wanted:
        return ad_hoc
    if not game.project.kind(KIND).is_for_designers:
        raise UsageError(f"This project declares a kind of its own called {KIND}. Rename that kind, or {_AD_HOC}.")
    if not game.entries.get(KIND):
        example = "first-fight: {party: CHARACTER, against: MONSTER}"
        raise UsageError(f"This game has no scenarios. Write one in {KIND}.yaml, as in {example}, or {_AD_HOC}.")
    known = scenarios_of(game.cached(ContentView))
    ids = dict.fromkeys(find_finished(game, text, [KIND]).id for text in wanted) or game.entries[KIND]
    if faulty := [scenario_id for scenario_id in ids if scenario_id not in known]:
        raise UsageError(f"The scenario {quote(faulty[0])} has errors. See lootsmith check, without a baseline.")
    return [*(known[scenario_id] for scenario_id in ids), *ad_hoc]


def _member(game: Compilation, side: str, text: str) -> Member:
    """From ID, ID:LEVEL or KIND/ID:LEVEL."""
    address, colon, level = text.rpartition(":")
    if not colon or any(game.find(kind, text.rpartition("/")[2]) for kind in KINDS_ON_SIDE[side]):
        address, level = text, ""
    elif not (level.isascii() and level.isdigit() and len(level) < 10 and int(level) <= MAX_LEVEL):
        raise UsageError(f"In {quote(text)}, the level must be a whole number up to {MAX_LEVEL:,}, as in {address}:5.")
    entry = find_finished(game, address, KINDS_ON_SIDE[side])
    if level and entry.kind == "encounters":
        raise UsageError(f"{quote(entry.id)} is an {noun(entry.kind)}, which has no level. Name its monsters instead.")
    return Member(side, entry.kind, entry.id, int(level) if level else None)
