"""Fixtures for the runtime's tests."""

import json
from random import Random

import pytest

from lootsmith.runtime import load
from lootsmith.runtime.clocks import ManualClock
from lootsmith.runtime.events import Event, Events
from support import shared


class Scripted(Random):
    def randint(self, low, high):
        face = self.faces.pop(0)
        assert low <= face <= high
        return face


@pytest.fixture
def scripted():
    """Makes a generator whose `randint` gives these faces in turn."""

    def make(*faces):
        rng = Scripted(0)
        rng.faces = list(faces)
        return rng

    return make


@pytest.fixture
def vectors():
    return lambda name: json.loads(shared(f"vectors/{name}.json").read_text(encoding="utf-8"))["cases"]


@pytest.fixture
def clock():
    return ManualClock()


@pytest.fixture
def events():
    return Events()


@pytest.fixture
def record(events):
    """Gives the list to which the names of an owner's events are added."""

    def listen(owner):
        heard = []
        for event in Event:
            events.on(owner, event, lambda *args, name=event.value: heard.append(name))
        return heard

    return listen


@pytest.fixture
def client():
    class Client(list):
        def send(self, message):
            self.append({"via": "send", **message})

        def broadcast(self, message):
            self.append({"via": "broadcast", **message})

    return Client()


@pytest.fixture(scope="session")
def sample(sample_build):
    return load(sample_build)
