"""A game server on a WebSocket. Everyone who connects is a mage, and sends the id of a skill to use it on a rat.

pip install websockets; lootsmith build; python examples/websocket_server.py build 8765
"""

import asyncio
import json
import sys
from itertools import count

from websockets.asyncio.server import broadcast, serve
from websockets.exceptions import ConnectionClosed

from lootsmith.runtime import creatures, events, load, messages, progression, skills

EXPERIENCE_FOR_A_KILL = 150


class Client:
    """What a Sender needs. `broadcast` of websockets never waits, which suits the synchronous runtime."""

    def __init__(self, socket, everyone):
        self.socket, self.everyone = socket, everyone

    def send(self, message):
        broadcast([self.socket], json.dumps(message))

    def broadcast(self, message):
        broadcast(self.everyone, json.dumps(message))


class Game:
    def __init__(self, content):
        self.content = content
        self.events = events.Events()
        self.sockets = set()
        self.numbers = count(1)

    async def play(self, socket):
        content, loop = self.content, asyncio.get_running_loop()
        hero = creatures.create(content["characters"]["lamplighter"], content, id=f"player{next(self.numbers)}")
        hero.update(x=0, y=0)
        path = progression.create(content["classPaths"][hero["class"]], hero, events=self.events)
        client, own_skills = Client(socket, self.sockets), {}

        def reward(skill, target, damage, health):
            if health == 0:
                path.add_experience(EXPERIENCE_FOR_A_KILL)

        self.sockets.add(socket)
        server = messages.SkillsServer(path, client)
        self.events.on(hero, "damage", reward)
        try:
            async for skill_id in socket:
                if skill_id not in path.skills:
                    continue
                if skill_id not in own_skills:
                    entry = content["skills"][skill_id]
                    own_skills[skill_id] = skills.create(entry, hero, clock=loop, events=self.events)
                rat = creatures.create(content["monsters"]["peatrat"], content)
                rat["attributes"]["hp"] = 1  # It has been in a fight already.
                if not (result := own_skills[skill_id].use(rat)):
                    client.send({"act": "game.refused", "owner": hero["id"], "data": {"reason": result.reason}})
        except ConnectionClosed:
            pass
        finally:
            self.sockets.discard(socket)
            server.close()


async def main(build="build", port=8765):
    async with serve(Game(load(build)).play, "127.0.0.1", int(port)) as server:
        print(f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}", flush=True)
        await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
