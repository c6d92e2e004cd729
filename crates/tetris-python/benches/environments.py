"""Steps a second with random legal actions, beside Tetris-Gymnasium and any other peer.

Every contender's actions are drawn beforehand, in a run from the same seed. A step that only starts
a new episode is timed, but not counted. The contenders take turns, and each keeps its best round.
"""

import argparse
import subprocess
import time
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import gymnasium as gym
import numpy as np
from tetris_gymnasium.envs import Tetris
from tetris_gymnasium.wrappers.grouped import GroupedActionsObservations

import tetris_engine  # noqa: F401

Round: TypeAlias = Callable[[], float]

BUTTONS, PLACEMENTS = "tetris_engine/Buttons-v0", "tetris_engine/Placements-v0"
# PufferLib's seven actions, and its row of gravity every fourth step.
LIKE_PUFFERLIB: dict[str, Any] = {
    "buttons": ["none", "left", "right", "rotate-cw", "soft-drop", "hard-drop", "hold"],
    "gravity": 4,
}
TIMED: dict[str, Any] = {"buttons": LIKE_PUFFERLIB["buttons"], "step_ms": 250}


def legal(random: np.random.Generator, space: Any, info: dict[str, Any], *games: int) -> Any:
    """A random action for each of so many games, among those that the mask allows."""
    if "action_mask" not in info:
        return random.integers(space.n, size=games)
    return (random.random((*games, space.n)) * info["action_mask"]).argmax(axis=-1)


def single(env: gym.Env[Any, Any], steps: int) -> Round:
    """Times an environment of one game."""
    random, actions = np.random.default_rng(1), []
    _, info = env.reset(seed=1)
    for _ in range(steps):
        actions.append(int(legal(random, env.action_space, info)))
        _, _, terminated, _, info = env.step(actions[-1])
        if terminated:
            _, info = env.reset(seed=len(actions))

    def play() -> float:
        env.reset(seed=1)
        began = time.thread_time()
        for step, action in enumerate(actions, 1):
            if env.step(action)[2]:
                env.reset(seed=step)
        return steps / (time.thread_time() - began)

    return play


def vector(name: str, games: int, calls: int, threads: int = 1, **options: Any) -> Round:
    """Times a native vector environment: by the processor on one thread, or else by the wall."""
    envs = gym.make_vec(name, games, threads=threads, **options)
    random, actions, restarts = np.random.default_rng(1), [], 0
    _, info = envs.reset(seed=1)
    for _ in range(calls):
        actions.append(legal(random, envs.single_action_space, info, games))
        _, _, terminated, _, info = envs.step(actions[-1])
        restarts += terminated.sum()
    clock = time.thread_time if threads == 1 else time.perf_counter

    def play() -> float:
        envs.reset(seed=1)
        began = clock()
        for action in actions:
            envs.step(action)
        return float(games * calls - restarts) / (clock() - began)

    return play


def program(command: str) -> Round:
    """Takes the figure that another program prints."""
    return lambda: float(subprocess.check_output([command]))


def race(title: str, rounds: int, contenders: Sequence[tuple[str, Round]]) -> None:
    """Prints each contender's best, and how many times the first's that is."""
    speeds = np.max([[play() for _, play in contenders] for _ in range(rounds)], axis=0)
    print(f"\n{title:<56}{'steps a second':>15}{'times':>11}")
    for (name, _), speed in zip(contenders, speeds, strict=True):
        print(f"  {name:<54}{speed:>15,.0f}{speed / speeds[0]:>11,.2f}", flush=True)


def placements() -> list[tuple[str, Round]]:
    """The peer, whose observation is each action's board, and each of our observations."""
    contenders = [("Tetris-Gymnasium, grouped", single(GroupedActionsObservations(Tetris()), 60))]
    for afterstates in (None, "features", "boards"):
        name = f"256 games, afterstates={afterstates!r}"
        contenders.append((name, vector(PLACEMENTS, 256, 200, afterstates=afterstates)))
        if afterstates:
            in_place = vector(PLACEMENTS, 256, 200, afterstates=afterstates, copy=False)
            contenders.append((f"{name}, copy=False", in_place))
    return [*contenders, ("one game, by gymnasium.make", single(gym.make(PLACEMENTS), 5000))]


def buttons(peer: str | None) -> list[tuple[str, Round]]:
    """The peers, and ours with the same actions as PufferLib's."""
    return [
        *([(peer, program(peer))] if peer else []),
        ("Tetris-Gymnasium", single(Tetris(), 500)),
        ("256 games", vector(BUTTONS, 256, 4000, **LIKE_PUFFERLIB)),
        ("1,024 games", vector(BUTTONS, 1024, 1000, **LIKE_PUFFERLIB)),
        ("1,024 games, copy=False", vector(BUTTONS, 1024, 1000, copy=False, **LIKE_PUFFERLIB)),
        ("4,096 games", vector(BUTTONS, 4096, 400, **LIKE_PUFFERLIB)),
        ("1,024 games, step_ms=250", vector(BUTTONS, 1024, 1000, **TIMED)),
        ("one game, by gymnasium.make", single(gym.make(BUTTONS, **LIKE_PUFFERLIB), 10_000)),
    ]


def threads(name: str, games: int, calls: int, **options: Any) -> list[tuple[str, Round]]:
    """The same games on one thread and on two."""
    return [(f"threads={count}", vector(name, games, calls, count, **options)) for count in (1, 2)]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", help="a program that prints its steps a second with buttons")
    parser.add_argument("--rounds", type=int, default=7)
    arguments = parser.parse_args()
    race("Placements, one thread", arguments.rounds, placements())
    race("Buttons, one thread", arguments.rounds, buttons(arguments.peer))
    race("Placements, 1,024 games", arguments.rounds, threads(PLACEMENTS, 1024, 200))
    race("Buttons, 4,096 games", arguments.rounds, threads(BUTTONS, 4096, 1000, **LIKE_PUFFERLIB))
