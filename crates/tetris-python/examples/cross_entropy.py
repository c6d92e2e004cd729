"""Learns to play from nothing, by the cross-entropy method over the features of a board.

A player gives each feature a weight, and takes the placement with the highest sum. Each generation
draws players from a normal distribution, lets them play, and fits the distribution to the best.
"""

import argparse
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tqdm import trange

from tetris_engine import FEATURES, PlacementsVectorEnv, Rules

GENERATIONS, PLAYERS, BEST, STEPS = 12, 200, 20, 1000
EXAMS, GOAL = 10, 10_000


def choose(
    weights: NDArray[Any], observation: dict[str, Any], info: dict[str, Any]
) -> NDArray[np.intp]:
    """Each game's best action, by its row of `weights`."""
    values = (observation["features"] @ weights[..., None].astype(np.float32))[..., 0]
    return np.asarray(np.where(info["action_mask"], values, -np.inf).argmax(axis=1))


def learn(seed: int) -> NDArray[Any]:
    """The weights that it ends with."""
    # A good player never loses on a whole field, so the best are told apart on a low one.
    envs = PlacementsVectorEnv(
        PLAYERS, rules=Rules.parse("height = 5"), afterstates="features", threads=2
    )
    random = np.random.default_rng(seed)
    mean, spread = np.zeros(len(FEATURES)), np.ones(len(FEATURES))
    observation, info = envs.reset(seed=seed)
    for _ in (progress := trange(GENERATIONS, desc="learning")):
        players = random.normal(mean, spread, (PLAYERS, len(FEATURES)))
        lines, games = np.zeros(PLAYERS), np.ones(PLAYERS)
        for _ in range(STEPS):
            observation, cleared, lost, _, info = envs.step(choose(players, observation, info))
            lines += cleared
            games += lost
        best = np.argsort(lines / games)[-BEST:]
        # The noise keeps the distribution from closing before it has found the way.
        mean, spread = players[best].mean(axis=0), players[best].std(axis=0) + 0.05
        progress.set_postfix_str(f"{lines.sum() / games.sum():.1f} lines a game on 5 rows")
    return mean


def examine(weights: NDArray[Any], seed: int, replay: Path) -> list[int]:
    """The lines of new games on the whole field, each stopped at the goal. Saves the first."""
    envs = PlacementsVectorEnv(EXAMS, mode="sprint", goal=GOAL, afterstates="features")
    observation, info = envs.reset(seed=seed + PLAYERS)
    lines: dict[int, int] = {}
    with trange(GOAL, desc="playing", unit="line") as progress:
        while len(lines) < EXAMS:
            observation, _, ended, _, info = envs.step(choose(weights, observation, info))
            if ended[0] and 0 not in lines:
                envs.replay(0).save(replay)
            for game in np.flatnonzero(ended):
                lines.setdefault(int(game), int(info["lines"][game]))
            progress.update(max(0, min(GOAL, info["lines"].max()) - progress.n))
    return list(lines.values())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--replay", type=Path, default=Path("cross-entropy.replay"))
    arguments = parser.parse_args()
    weights = learn(arguments.seed)
    for name, weight in zip(FEATURES, weights, strict=True):
        print(f"{name:>20} {weight:6.2f}")
    lines = examine(weights, arguments.seed, arguments.replay)
    print(f"{sum(each >= GOAL for each in lines)} of {EXAMS} games reached {GOAL:,} lines.")
    print(f"To watch one: tetris replay {arguments.replay}")
