"""What the recorded vectors leave out of levels, and the events and messages around them."""

import gc
import weakref

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lootsmith.runtime import PathError, messages, progression, skills

GROW = [
    {"propertyKey": "hp", "operation": "inc", "value": "1d6"},
    {"propertyKey": "mp", "operation": "set", "value": 9},
]
PATH = {
    "id": "monk",
    "skillsByLevel": {"2": ["kick"], "5": ["kick", "fly"]},
    "levels": [
        {"level": 2, "requiredExperience": 0},
        {"level": 5, "requiredExperience": 50, "label": "Abbot", "modifiers": GROW},
    ],
}


def test_up_and_down_across_a_gap(events):
    owner = {"hp": 10, "mp": 1, "level": 0}
    path = progression.create(PATH, owner, events=events)
    assert (path.level, owner["level"], path.level_down()) == (2, 2, False)
    path.add_experience(50)
    assert (owner["level"], owner["mp"], path.label, path.skills) == (5, 9, "Abbot", ["kick", "fly"])
    assert (path.level_up(), path.level_down()) == (False, True)
    assert (owner, path.label, path.skills) == ({"hp": 10, "mp": 1, "level": 2}, "monk", ["kick"])


def test_a_failed_level_up_changes_nothing(events):
    path = progression.create(PATH, {"hp": 10}, events=events)
    with pytest.raises(PathError, match="'mp'"):
        path.add_experience(50)
    with pytest.raises(progression.LevelError):
        path.add_experience(float("nan"))
    assert (path.owner, path.level, path.experience) == ({"hp": 10}, 2, 0)
    with pytest.raises(progression.LevelError, match="no level 3"):
        progression.create(PATH, {}, 3)


def test_hooks_and_a_listener_that_adds_experience(events):
    class Gated(progression.ClassPath):
        def adjust_experience(self, amount):
            return amount * 2

        def may_level_up(self, level):
            return self.owner["blessed"]

    path = Gated(PATH, {"hp": 1, "mp": 1, "blessed": False}, events=events)
    events.on(path.owner, "level_up", lambda path: path.add_experience(1))
    path.add_experience(25)
    assert path.level == 2
    path.owner["blessed"] = True
    path.add_experience(0)
    assert (path.level, path.experience) == (5, 52)


def test_listeners_are_scoped_ordered_and_removable(events):
    one, twin, other, heard = {"id": 1, "events_prefix": "a"}, {"id": 2, "events_prefix": "a"}, {"id": 1}, []
    handles = [events.on(one, "ping", lambda n=n: heard.append(n), key=n % 2) for n in range(4)]
    events.fire(other, "ping")
    events.fire(twin, "ping")
    events.off(handles[0])
    events.off_key(one, 1)
    events.fire(one, "ping")
    assert heard == [0, 1, 2, 3, 2]


def test_nothing_is_left_of_ten_thousand_owners(events, clock, client):
    class Owner:
        hp = 1

    buff = {"type": "effect", "duration": 9, "targetEffects": [{"propertyKey": "hp", "operation": "inc", "value": 1}]}
    alive, servers = weakref.WeakSet(), []
    for number in range(10_000):
        owner = Owner()
        owner.id = number
        alive.add(owner)
        servers.append(messages.SkillsServer(progression.create(PATH, owner, events=events), client))
        for cast_time in (0, 500):
            skills.create({**buff, "castTime": cast_time}, owner, clock=clock, events=events).use(owner)
    assert (events.listener_count, events.timer_count, clock.pending) == (50_000, 20_000, 20_000)
    while servers:
        servers.pop().close()
    assert owner.hp == 1
    del owner
    gc.collect()
    assert (events.listener_count, events.timer_count, clock.pending, len(alive)) == (0, 0, 0, 0)


class Screen(messages.Receiver):
    def on_level_up(self, message):
        self.shown = message["data"]["lvl"] + 0, message["data"]["lab"] + "", message["owner"]


def test_receiver_calls_what_it_has():
    custom = []
    screen = Screen({"rski.Mine": custom.append})
    assert screen.process('{"act": "rski.Lu", "owner": "p1", "data": {"lvl": 2, "lab": "Monk"}}')
    assert screen.process({"act": "rski.Mine"})
    assert (screen.shown, custom) == ((2, "Monk", "p1"), [{"act": "rski.Mine"}])
    for ignored in ({"act": "rski.Ea", "owner": 1, "data": {"exp": 1}}, {"act": "process"}, "[" * 99_999, b"\xff"):
        assert not screen.process(ignored)


ANY = st.recursive(
    st.sampled_from([None, True, 2, "rski.Lu", "{"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["act", "lvl", "lab"]), inner),
    max_leaves=4,
)


@given(ANY | st.fixed_dictionaries({"act": st.just("rski.Lu"), "owner": ANY, "data": ANY}))
def test_no_message_crashes_a_receiver(message):
    screen = Screen()
    assert screen.process(message) == hasattr(screen, "shown")
