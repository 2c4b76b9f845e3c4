"""A small game for the tests of `Game`, as the runtime loads it."""

import pytest

from game_content import content_with
from lootsmith.runtime import Game


@pytest.fixture
def duel():
    """Makes a game with some of its content replaced, and gives the game, a hero and a rat."""

    def make(seed=1, **changes):
        game = Game(content_with(**changes), seed=seed)
        return game, game.spawn("hero"), game.spawn("rat")

    return make
