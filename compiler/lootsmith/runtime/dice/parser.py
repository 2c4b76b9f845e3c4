"""Parses dice notation into an Expression. A mistake raises a DiceError that has its column."""

import re
from functools import lru_cache
from typing import NoReturn

from .bounds import bounds, dice_needed
from .syntax import (
    CHOOSERS,
    FUNCTIONS,
    MAX_DEPTH,
    MAX_DICE,
    MAX_LENGTH,
    MAX_SUFFIXES,
    ROUNDERS,
    TARGET,
    Action,
    Addend,
    Call,
    Counted,
    DiceError,
    Expression,
    Factor,
    Labelled,
    Node,
    Number,
    Pool,
    Product,
    Suffix,
    Sum,
    Variable,
    parts,
)

_SPACE = re.compile(r"\s*")
_SIGN = re.compile(r"[+-]")
_TIMES = re.compile(r"[*/]")
_NUMBER = re.compile(r"[0-9]*\.[0-9]+|[0-9]+")
_CALL = re.compile(rf"({'|'.join(FUNCTIONS)})\s*\(", re.I | re.A)
_COUNTED_DICE = re.compile(r"()[dD]\s*([0-9]+|%)?")
_VARIABLE = re.compile(r"(?:target\.)?[A-Z]_?[A-Z][A-Z0-9_]*(?!\w)")
_WORD = re.compile(r"(?![dD](?![^\W\d]{2}))[^\W\d]\w*")  # Any word that does not open as a die does.
_DICE = re.compile(r"([0-9]*)\s*[dD]\s*([0-9]+|%)?")
_POOL_DICE = re.compile(r"([0-9]*)[dD]([0-9]+|%)?\s*,?")  # In a pool, a space ends the die.
_SUFFIX = re.compile(r"-\s*([hl])(?![a-z0-9_])|([eo!])|(k[hl]?|d[hl]?|[hlrsg])\s*([0-9]*)", re.I | re.A)
LABEL = re.compile(r"\[\s*([^\W\d][\w -]*)\]")
_ACTIONS: dict[str, Action] = {
    "h": "highest",
    "k": "highest",
    "kh": "highest",
    "l": "lowest",
    "kl": "lowest",
    "d": "drop_lowest",
    "dl": "drop_lowest",
    "dh": "drop_highest",
}


@lru_cache(maxsize=4096)
def parse(text: str, exact: bool = False) -> Expression:
    """Parse dice notation, refusing whatever can be seen not to roll. With `exact`, a division keeps its fraction."""
    return Parser(text, exact).expression()


def traps(text: str, exact: bool = False) -> list[tuple[str, str]]:
    """A message and a hint for each part that is valid but seldom what its author meant."""
    parser = Parser(text, exact)
    parser.expression()
    return parser.traps


class Parser:
    """The compiler's `$calc` extends this, so that there is one language."""

    noun = "roll"

    def __init__(self, text: str, exact: bool) -> None:
        if not isinstance(text, str):
            raise DiceError("A roll is written as text, such as 2d6+1.", repr(text))
        self.text = text
        self.exact = exact
        self.at = 0
        self.dice = 0.0
        self.variables: set[str] = set()
        self.traps: list[tuple[str, str]] = []

    def expression(self) -> Expression:
        root = self.root()
        return Expression(self.text, frozenset(self.variables), bounds(root, self.text, {}), root)

    def root(self) -> Sum:
        if len(self.text) > MAX_LENGTH:
            self._fail(f"A {self.noun} may be at most {MAX_LENGTH:,} characters long.", MAX_LENGTH + 1)
        root = self._sum(0)
        if self._peek() == ",":
            self._fail("A comma has no meaning here. Write a decimal with a point, as in 1.5.")
        if self._peek():
            self._fail(f"Expected + - * / or the end of the {self.noun}, but found {self._peek()!r}.")
        return root

    def _column(self) -> int:
        """Skip spaces, and give the column of what comes next."""
        self.at += len(_SPACE.match(self.text, self.at)[0])  # type: ignore[index]  # It always matches.
        return self.at + 1

    def _peek(self) -> str:
        column = self._column()
        return self.text[column - 1 : column]

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        match = pattern.match(self.text, self._column() - 1)
        if match:
            self.at = match.end()
        return match

    def _fail(self, reason: str, column: int | None = None) -> NoReturn:
        raise DiceError(reason, self.text, column or self._column())

    def _sign(self) -> int:
        sign = self._take(_SIGN)
        return -1 if sign and sign[0] == "-" else 1

    def _sum(self, depth: int) -> Sum:
        addends: list[Addend] = []
        while not addends or self._peek() in ("+", "-"):
            sign = self._sign() * (self._sign() if addends else 1)  # A program may well write "1d6 + -2".
            start = self.at
            node = self._product(depth)
            addends.append(Addend(sign, node, self.text[start : self.at].strip()))
        return Sum(tuple(addends))

    def _product(self, depth: int) -> Node:
        start, first = self.at, self._labelled(depth)
        factors = []
        while operator := self._take(_TIMES):
            sign, node = self._sign(), self._labelled(depth)
            signed = node if sign > 0 else Sum((Addend(sign, node, ""),))
            factors.append(Factor(operator[0] == "/", signed, operator.start() + 1, self.exact))
        if not factors:
            return first
        self._note_rounded_quotient(first, factors, self.text[start : self.at].strip())
        return Product(first, tuple(factors))

    def _labelled(self, depth: int) -> Node:
        node = self._atom(depth)
        if self._peek() != "[":
            return node
        label = self._take(LABEL) or self._fail("A damage type is a word in square brackets, as in 2d6[fire].")
        return Labelled(node, label[1].strip().lower())

    def _atom(self, depth: int) -> Node:
        column, first = self._column(), self._peek()
        call = self._take(_CALL)
        if (call or first in ("(", "[")) and depth >= MAX_DEPTH:
            self._fail(f"Brackets may be at most {MAX_DEPTH} levels deep.")
        if call:
            return self._call(call[1].lower(), depth + 1, column)
        if first in ("(", "["):
            self.at += 1
            return self._bracketed(depth + 1, column) if first == "(" else self._mixed_pool(column)
        if name := self._take(_VARIABLE):
            self.variables.add(name[0])
            return Variable(name[0], column)
        if self.text.lower().startswith(TARGET, self.at):
            self._fail("A target's stat is 'target.' and a variable in capitals, such as target.LVL.", column)
        if word := self._take(_WORD):
            if self._peek() == "(":
                self._fail(f"{word[0]!r} is not a function. Those are {', '.join(FUNCTIONS)}.", column)
            self._fail(f"{word[0]!r} is not a roll. A variable is two or more capitals, such as LVL.", column)
        if group := self._take(_DICE):
            return self._pool([self._group(group)], column)
        if number := self._take(_NUMBER):
            return Number(float(number[0]) if "." in number[0] else int(number[0]))
        found = f"found {first!r}" if first else "the roll ends here"
        self._fail(f"Expected a number, dice such as 2d6, or a variable, but {found}.")

    def _bracketed(self, depth: int, column: int) -> Node:
        inner = self._sum(depth)
        self._close(column)
        dice = self._take(_COUNTED_DICE)
        return Counted(inner, self._pool([self._group(dice)], column)) if dice else inner

    def _call(self, name: str, depth: int, column: int) -> Call:
        # To round a quotient that has been rounded down already is never what `ceil(LVL/2)` means.
        outer, self.exact = self.exact, self.exact or name in ROUNDERS
        arguments = [self._sum(depth)]
        while self._peek() == ",":
            self.at += 1
            arguments.append(self._sum(depth))
        self.exact = outer
        self._close(column)
        if (len(arguments) > 1) != (name in CHOOSERS):
            takes = f"two or more numbers, as in {name}(1, LVL)" if name in CHOOSERS else "one number"
            self._fail(f"{name} takes {takes}.", column)
        return Call(name, tuple(arguments))

    def _close(self, column: int) -> None:
        if self._peek() != ")":
            self._fail(f"Expected ')' to close the bracket at column {column}.")
        self.at += 1

    def _mixed_pool(self, column: int) -> Pool:
        groups = []
        while group := self._take(_POOL_DICE):
            groups.append(self._group(group))
        if not groups or self._peek() != "]":
            self._fail("A pool is plain dice in square brackets, as in [1d12 2d8]k2.")
        self.at += 1
        return self._pool(groups, column)

    def _group(self, match: re.Match[str]) -> tuple[int, int]:
        sides = 100 if match[2] == "%" else int(match[2] or 6)
        if sides == 0:
            self._fail("A die needs at least 1 side.", match.start(2) + 1)
        return int(match[1] or 1), sides

    def _pool(self, groups: list[tuple[int, int]], column: int) -> Pool:
        suffixes: list[Suffix] = []
        counts: dict[str, int] = {}
        while match := self._take(_SUFFIX):
            letters, where = (match[1] or match[2] or match[3]).lower(), match.start() + 1
            if letters in ("r", "s") and not match[4]:
                self._fail(f"'{letters}' needs a number after it, as in 5d6{letters}3.", where)
            number = int(match[4] or 1)
            if letters in ("s", "g") and letters not in counts:
                counts[letters] = number
                continue
            if counts:
                self._fail("Counting with 's' or 'g' comes last, and each only once.", where)
            if len(suffixes) >= MAX_SUFFIXES:
                self._fail(f"Dice may have at most {MAX_SUFFIXES} suffixes.", where)
            suffixes += self._suffixes(letters, number, min(sides for _, sides in groups), suffixes, where)
            self._note_trap(match, column)
        pool = Pool(tuple(groups), tuple(suffixes), counts.get("s"), counts.get("g"), column)
        self.dice += min(dice_needed(pool), MAX_DICE + 1)
        if self.dice > MAX_DICE:
            self._fail(f"A roll may throw at most {MAX_DICE:,} dice, explosions included.", column)
        return pool

    def _suffixes(self, letters: str, number: int, sides: int, earlier: list[Suffix], column: int) -> list[Suffix]:
        if letters in _ACTIONS:
            return [Suffix(_ACTIONS[letters], number)]
        if letters == "r":
            if number > sides:
                self._fail(f"This roll cannot end: a d{sides} is always lower than {number}.", column)
            return [Suffix("reroll", number)]
        if sides == 1:
            self._fail("This roll cannot end: a die with 1 side explodes every time.", column)
        if any(suffix.action in ("explode", "open") for suffix in earlier):
            self._fail("These dice explode already. Use only one of 'e', '!' and 'o'.", column)
        return [Suffix("open"), Suffix("highest", 1)] if letters == "o" else [Suffix("explode")]

    def _note_rounded_quotient(self, first: Node, factors: list[Factor], text: str) -> None:
        is_rounded = _has_rounded_quotient(first)
        for factor in factors:
            is_rounded = is_rounded or (not factor.exact if factor.divides else _has_rounded_quotient(factor.node))
            if is_rounded and not factor.divides:
                message = f"In {text}, the division rounds down before the multiplication, so 1/2*4 would be 0."
                hint = (
                    f"To round only at the end, write floor({text}). To round first, put floor() around the division."
                )
                self.traps.append((message, hint))
                return

    def _note_trap(self, suffix: re.Match[str], column: int) -> None:
        dice, whole = self.text[column - 1 : suffix.start()].strip(), self.text[column - 1 : suffix.end()]
        if suffix[1] in ("l", "L"):
            hint = f"To drop the lowest die, write {dice}d1. If keeping it is what you mean, write {dice}l1."
            self.traps.append((f"{whole} keeps only the lowest die. It does not drop it.", hint))
        elif suffix[3] in ("r", "R") and int(suffix[4]) <= 1:
            message = f"{whole} never rerolls, because 'r' rerolls the dice lower than its number."
            self.traps.append((message, f"To reroll ones, write {dice}r2."))


def _has_rounded_quotient(node: Node) -> bool:
    """The number of dice has to be whole, so a quotient there is no trap."""
    if isinstance(node, Product) and any(factor.divides and not factor.exact for factor in node.factors):
        return True
    return not isinstance(node, Counted) and any(map(_has_rounded_quotient, parts(node)))
