"""Throws the dice of one pool, with its rerolls, explosions, keeps and drops."""

from random import Random

from .syntax import MAX_DICE, DiceError, Pool, Suffix

_REROLLS_SHOWN = 20


class Throw:
    """The dice of one pool in rolled order, as three parallel lists: an object for each die would halve the speed."""

    __slots__ = ("_pool", "_rng", "_sides", "_text", "allowance", "faces", "kept")

    def __init__(self, pool: Pool, rng: Random, allowance: int, text: str) -> None:
        self._pool, self._rng, self._text = pool, rng, text
        self._sides: list[int] = []
        for count, sides in pool.groups:
            self._sides += [sides] * count
        self.allowance = allowance - len(self._sides)
        suffixes, randint = pool.suffixes, rng.randint
        if suffixes and suffixes[0].action == "open":  # Each die is finished before the next is picked up.
            self.faces = [self._opened(randint(1, sides), sides) for sides in self._sides]
            suffixes = suffixes[1:]
        else:
            self.faces = [randint(1, sides) for sides in self._sides]
        self.kept = [True] * len(self.faces)
        for suffix in suffixes:
            self._apply(suffix)

    def _apply(self, suffix: Suffix) -> None:
        dice = [die for die in zip(self.faces, self._sides, range(len(self.kept)), strict=True) if self.kept[die[2]]]
        if suffix.action == "reroll":
            for face, sides, index in dice:
                self._reroll(face, sides, index, suffix.number)
        elif suffix.action == "explode":
            for face, sides, _ in dice:
                while face == sides:
                    face = self._add(self._extra(sides), sides)
        elif suffix.action == "open":
            for face, sides, index in dice:
                self.faces[index] = self._opened(face, sides)
        else:
            dice.sort()
            del dice[suffix.survivors(len(dice))]
            for _, _, index in dice:
                self.kept[index] = False

    def _reroll(self, face: int, sides: int, index: int, lowest: int) -> None:
        tries = 0
        while face < lowest:
            self.kept[index] = False
            tries += 1
            # Drawing among the faces that pass has the same odds, and ends 1d1000000r1000000 at once.
            face = self._add(self._rng.randint(1 if tries <= _REROLLS_SHOWN else lowest, sides), sides)
            index = len(self.faces) - 1

    def _opened(self, face: int, sides: int) -> int:
        total = face
        while face == sides:
            face = self._extra(sides)
            total += face
        return total

    def _extra(self, sides: int) -> int:
        self.allowance -= 1
        if self.allowance < 0:
            raise DiceError(f"The explosions went past {MAX_DICE:,} dice.", self._text, self._pool.column)
        return self._rng.randint(1, sides)

    def _add(self, face: int, sides: int) -> int:
        self.faces.append(face)
        self._sides.append(sides)
        self.kept.append(True)
        return face
