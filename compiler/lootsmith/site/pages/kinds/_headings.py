"""Backlink headings that several kinds use. One that a single kind uses is declared in that kind's module."""

from ..relations import Heading, Relation, value_note

DROPPED_BY = Heading(20, "Dropped by")
FOUND_IN = Heading(30, "Found in")
TAUGHT_BY = Heading(70, "Taught by")
CHANGED_BY = Heading(150, "Changed by")
USED_WITH = Heading(160, "Used with")
SPENDS = Relation(Heading(180, "Spent on"), ("cost",), value_note)
