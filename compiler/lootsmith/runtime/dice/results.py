"""A finished roll: its breakdown, in words and as JSON."""

from collections.abc import Iterable
from typing import Any, NamedTuple

UNTYPED = "untyped"


class Term(NamedTuple):
    """One added or subtracted part of a roll that has dice. `kept[i]` says whether `faces[i]` counts."""

    text: str
    faces: tuple[int, ...]
    kept: tuple[bool, ...]
    total: float


class Roll(NamedTuple):
    """`total` is the terms' totals plus `modifier`, which is the sum of the parts without dice."""

    text: str
    terms: tuple[Term, ...]
    modifier: float
    total: float
    by_type: dict[str, float]
    glitch: bool
    critical_glitch: bool

    @property
    def faces(self) -> list[int]:
        """Every face, in rolled order."""
        return [face for term in self.terms for face in term.faces]

    @property
    def kept(self) -> list[int]:
        """The faces that count, in rolled order."""
        return [face for term in self.terms for face, kept in zip(term.faces, term.kept, strict=True) if kept]

    def against(
        self, resistances: Iterable[str] = (), vulnerabilities: Iterable[str] = (), immunities: Iterable[str] = ()
    ) -> float:
        """The total once resisted types are halved (rounding down), vulnerable ones doubled and immune ones gone."""
        halved, doubled, gone = (
            {name.lower() for name in ([names] if isinstance(names, str) else names)}
            for names in (resistances, vulnerabilities, immunities)
        )
        total: float = 0
        for name, part in self.by_type.items():
            if name not in gone:
                part *= 2 if name in doubled else 1
                total += part // 2 if name in halved else part
        return total

    def to_json(self) -> dict[str, Any]:
        """The breakdown as data that `json.dumps` takes."""
        return {
            "expression": self.text,
            "terms": [
                {"text": term.text, "faces": list(term.faces), "kept": list(term.kept), "total": term.total}
                for term in self.terms
            ],
            "modifier": self.modifier,
            "total": self.total,
            "byType": dict(self.by_type),
            "glitch": self.glitch,
            "criticalGlitch": self.critical_glitch,
        }

    def __str__(self) -> str:
        parts = []
        for term in self.terms:
            faces = (str(face) if kept else f"~{face}~" for face, kept in zip(term.faces, term.kept, strict=True))
            sign, text = ("-", term.text[1:]) if term.text.startswith("-") else ("+", term.text)
            parts.append(f"{sign} {text} ({', '.join(faces)})")
        if self.modifier or not parts:
            parts.append(f"{'-' if self.modifier < 0 else '+'} {abs(self.modifier)}")
        notes = [f"{part} {name}" for name, part in self.by_type.items()] if set(self.by_type) != {UNTYPED} else []
        if self.glitch:
            notes.append("critical glitch" if self.critical_glitch else "glitch")
        line = f"{' '.join(parts).removeprefix('+ ')} = {self.total}"
        return f"{line} ({', '.join(notes)})" if notes else line
