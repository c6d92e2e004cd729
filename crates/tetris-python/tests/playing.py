"""Ways to play the environments in a test."""

from collections.abc import Iterator
from typing import Any

import numpy as np

BUTTONS, PLACEMENTS = "tetris_engine/Buttons-v0", "tetris_engine/Placements-v0"

KINDS = [
    (BUTTONS, {"reward": "score", "garbage": 0.3}),
    (BUTTONS, {"reward": "score", "step_ms": 200}),
    (PLACEMENTS, {"afterstates": "features", "garbage": 0.3}),
    (PLACEMENTS, {"afterstates": "boards", "reward": "score"}),
]
"""Each environment, with each observation."""


def random_actions(env: Any, info: dict[str, Any], random: np.random.Generator) -> Any:
    """A legal action, or one for each game of a vector."""
    count = getattr(env, "single_action_space", env.action_space).n
    noise = 1 + random.random((*env.action_space.shape, count))
    return (noise * info.get("action_mask", 1)).argmax(axis=-1)


def random_steps(env: Any, count: int, seed: int = 0) -> Iterator[tuple[Any, ...]]:
    """What so many steps of a vector return, after a reset."""
    random, (_, info) = np.random.default_rng(seed), env.reset(seed=seed)
    for _ in range(count):
        result = env.step(random_actions(env, info, random))
        info = result[-1]
        yield result


def turns(env: Any, count: int) -> Iterator[tuple[Any, dict[str, Any]]]:
    """So many observations and infos of one game that is played at random, but takes its clears."""
    random, (observation, info) = np.random.default_rng(0), env.reset(seed=0)
    for _ in range(count):
        yield observation, info
        action = random_actions(env, info, random)
        if "choices" in observation and random.random() < 0.7:
            lowest = 64 + 10 * observation["choices"][:, 6] - observation["choices"][:, 3]
            action = (lowest * info["action_mask"]).argmax()
        observation, _, terminated, _, info = env.step(action)
        if terminated:
            observation, info = env.reset()
