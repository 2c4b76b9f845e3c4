"""What is public may only grow. public.txt began as the description of commit 6bd91f8."""

import os
from pathlib import Path

import click
import pytest

import public_surface

SNAPSHOT = Path(__file__).with_name("public.txt")


@pytest.fixture(scope="module")
def current():
    return public_surface.describe()


def test_nothing_public_is_removed_or_changed(current):
    assert public_surface.broken(public_surface.read(SNAPSHOT), current) == []


def test_everything_public_is_in_the_snapshot(current):
    if os.environ.get("UPDATE_GOLDEN"):
        public_surface.extend(SNAPSHOT, current)
    added = sorted(current - set(public_surface.read(SNAPSHOT)))
    assert added == [], "Make these private, or promise them for good with UPDATE_GOLDEN=1."


def test_extending_keeps_a_line_that_no_longer_holds(tmp_path):
    snapshot = tmp_path / "public.txt"
    snapshot.write_text("value old\n")
    public_surface.extend(snapshot, {"value new"})
    assert public_surface.read(snapshot) == ["value new", "value old"]
    assert public_surface.broken(public_surface.read(snapshot), {"value new"}) == ["value old"]


@pytest.mark.parametrize(
    ("old", "new", "holds"),
    [
        ("a", "a, b=1", True),
        ("a", "a, *, b=1", True),
        ("a", "a=1", True),
        ("a, /", "b", True),
        ("*, a=1, b=2", "b=2, a=1", True),
        ("a, *rest", "a, *others, b=1", True),
        ("a", "a, b", False),
        ("a", "a, *, b", False),
        ("a", "b", False),
        ("a", "a, /", False),
        ("a", "*, a", False),
        ("a, b", "b, a", False),
        ("a, b=1", "a", False),
        ("a, b=1", "a, c=1, b=1", False),
        ("a=1", "a", False),
        ("a=1", "a=2", False),
        ("a=1", "a=True", False),
        ("*rest", "a=1, *rest", False),
        ("**options", "", False),
    ],
)
def test_which_changes_to_a_signature_are_allowed(old, new, holds):
    promised = f"function f({old})"
    assert public_surface.broken([promised], {f"function f({new})"}) == ([] if holds else [promised])


@pytest.mark.parametrize(
    ("options", "holds"),
    [
        ([click.Option(["-n"], default=1), click.Option(["--new"])], True),
        ([click.Option(["-n", "--number"], default=1)], True),
        ([click.Option(["-n"], default=1), click.Option(["--new"], required=True)], False),
        ([click.Option(["-n"], default=1), click.Argument(["new"])], False),
        ([click.Option(["-n"], default=2)], False),
        ([click.Option(["-n"], is_flag=True)], False),
        ([], False),
    ],
)
def test_which_changes_to_a_command_are_allowed(options, holds):
    old = public_surface.describe_command(click.Command("c", params=[click.Option(["-n"], default=1)]))
    new = public_surface.describe_command(click.Command("c", params=options))
    assert (public_surface.broken(old, set(new)) == []) is holds
