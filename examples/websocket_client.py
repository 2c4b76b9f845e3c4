"""A client for websocket_server.py. It casts one fireball, and prints what it hears until it gains experience.

python examples/websocket_client.py ws://127.0.0.1:8765
"""

import sys

from websockets.sync.client import connect

from lootsmith.runtime.messages import Receiver


class Narrator(Receiver):
    done = False

    def on_init_class_path_end(self, message):
        print(f"You are {message['owner']}, a {message['data']['lab']}.")

    def on_skill_before_cast(self, message):
        print(f"{message['owner']} casts {message['data']['skillKey']}.")

    def on_skill_attack_apply_damage(self, message):
        print(f"{message['owner']} deals {message['data']['d']} damage.")

    def on_level_up(self, message):
        print(f"You reach level {message['data']['lvl']}.")

    def on_level_experience_added(self, message):
        print(f"You have {message['data']['exp']} experience.")
        self.done = True

    def on_refused(self, message):
        print(message["data"]["reason"])
        self.done = True


def main(address="ws://127.0.0.1:8765"):
    narrator = Narrator({"game.refused": "on_refused"})
    with connect(address, proxy=None) as socket:
        socket.send("fireball")
        while not narrator.done:
            narrator.process(socket.recv())


if __name__ == "__main__":
    main(*sys.argv[1:])
