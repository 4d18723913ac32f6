"""A server whose scenes cost nothing to build: it sends one set again for every commit with the same kinds of events.

    scripts/uv run benchmarks/side-by-side/run --seconds 8 --only pages,colyseus --ours "python -m benchmarks.floor"

What is left is the plain action, and encoding and sending as many bytes as before.
"""

from blackjack_clients.cli import main
from blackjack_protocol.view.scenes import Teller

made, build = {}, Teller.scenes


def scenes(teller, play):
    teller.state = play.states[play.beats[-1].state]
    if (outline := id(play.beats)) not in made:
        made[outline] = build(Teller(play.states[0]), play), play.beats
    return made[outline][0]


if __name__ == "__main__":
    Teller.scenes = scenes
    main()
