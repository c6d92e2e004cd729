"""The environments of many games, which `gymnasium.make_vec` makes."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from gymnasium import Space, error
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ._native import Game, Placement, Replay
from .games import Arrays, Games
from .settings import Afterstates, Options, Settings, for_buttons, for_placements
from .single import SingleEnv

if TYPE_CHECKING:
    from typing_extensions import Unpack


class VectorOptions(Options, total=False):
    """The keywords of both vector environments, beyond those of `Options`.

    Attributes:
        threads: How many threads step the games; 1 unless told. It never changes a result.
        max_episode_steps: The steps after which an episode is truncated.
        autoreset_mode: As Gymnasium has it; `NEXT_STEP` unless told.
        copy: False writes every step into the same arrays, which must then only be read.
        render_mode: `"rgb_array"` or `"ansi"`.
    """

    threads: int
    max_episode_steps: int | None
    autoreset_mode: AutoresetMode | str
    copy: bool
    render_mode: str | None


class NativeVectorEnv(VectorEnv[Arrays, ArrayLike, NDArray[Any]]):
    """What both vector environments share.

    They give what `SyncVectorEnv` gives for the same seeds, in one call that releases the GIL.
    """

    metadata = {**SingleEnv.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        settings: Settings,
        num_envs: int,
        threads: int = 1,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        copy: bool = True,
        render_mode: str | None = None,
    ) -> None:
        settings = replace(settings, max_episode_steps=max_episode_steps)
        self._games = Games(settings, render_mode, num_envs, threads, copy)
        self._seeded_by: np.random.Generator | None = None
        self._ended = np.zeros(num_envs, bool)
        self._all = np.ones(num_envs, bool)
        self._marks: dict[str, Any] = {f"_{name}": self._all for name in self._games.info_keys}
        self.num_envs = num_envs
        self.render_mode = render_mode
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self._waits_for_reset = self.autoreset_mode is AutoresetMode.DISABLED
        self._resets_at_once = self.autoreset_mode is AutoresetMode.SAME_STEP
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode}
        self.single_action_space = self._games.action_space()
        self.single_observation_space = self._games.observation_space()
        self.action_space = batch_space(self.single_action_space, num_envs)

    @cached_property
    def observation_space(self) -> Space[Any]:  # type: ignore[override]
        """The space of all the games. It is made when asked for, being larger than they are."""
        return batch_space(self.single_observation_space, self.num_envs)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Arrays, dict[str, Any]]:
        """Starts an episode in every game, or in those that `options["reset_mask"]` marks.

        Game `i` gets the seed `seed + i`, or `seed[i]`.
        """
        chosen = self._chosen(dict(options or {}))
        seeds = self._seeds(seed)
        arrays = self._games.restart([(index, seeds[index]) for index in np.flatnonzero(chosen)])
        self._seeded_by = self.np_random
        self._ended[chosen] = False
        return self._games.observation(arrays), _marked(self._games.info(arrays), chosen)

    def step(
        self, actions: ArrayLike
    ) -> tuple[Arrays, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        """Plays an action in each game."""
        if self._waits_for_reset and self._ended.any():
            raise error.ResetNeeded(f"game {self._ended.argmax()} has ended, and was not reset")
        arrays = self._games.step(actions)
        reward, terminated, truncated = arrays["reward"], arrays["terminated"], arrays["truncated"]
        extras = self._marks
        if self._waits_for_reset:
            self._ended = terminated | truncated
        elif self._resets_at_once:
            reward, terminated, truncated = reward.copy(), terminated.copy(), truncated.copy()
            if (ended := terminated | truncated).any():
                extras = extras | self._final(arrays, ended)
                arrays = self._games.restart([(index, None) for index in np.flatnonzero(ended)])
        info = self._games.info(arrays) | extras
        return self._games.observation(arrays), reward, terminated, truncated, info

    def render(self) -> tuple[Any, ...]:
        """A picture, or text, for each game."""
        return tuple(self._games.render(index) for index in range(self.num_envs))

    def close_extras(self, **kwargs: Any) -> None:
        """Ends the threads."""
        self._games.close()

    def game(self, index: int) -> Game:
        """A copy of game `index` as it stands, for a search or the bot."""
        return self._games.game(index)

    def replay(self, index: int) -> Replay:
        """The episode of game `index` so far. Take one that has ended before the next step."""
        return self._games.replay(index)

    def _chosen(self, options: dict[str, Any]) -> NDArray[np.bool_]:
        chosen = np.array(options.pop("reset_mask", self._all))
        if options:
            raise ValueError(f"the only option of reset is reset_mask, and it got {list(options)}")
        if chosen.dtype != bool or chosen.shape != self._all.shape:
            raise ValueError(f"reset_mask must be {self.num_envs} booleans")
        if not (self._games.has_begun or chosen.all()):
            raise error.ResetNeeded("the first reset must be of every game")
        return chosen

    def _seeds(self, seed: int | Sequence[int | None] | None) -> list[int | None]:
        if isinstance(seed, Sequence):
            seeds = [None if each is None else operator.index(each) for each in seed]
            if len(seeds) != self.num_envs:
                raise ValueError(f"there are {self.num_envs} games, and {len(seeds)} seeds")
        elif seed is None:
            seeds = [None] * self.num_envs
        else:
            first = operator.index(seed)
            super().reset(seed=first)
            seeds = list(range(first, first + self.num_envs))
        if self._seeded_by is self.np_random:
            return seeds
        return [int(self.np_random.integers(2**63)) if each is None else each for each in seeds]

    def _final(self, arrays: Arrays, ended: NDArray[np.bool_]) -> dict[str, Any]:
        observation = self._games.observation(arrays)
        final = np.full(self.num_envs, None)
        for index in np.flatnonzero(ended):
            final[index] = {name: array[index].copy() for name, array in observation.items()}
        info = {name: (array.T * ended).T for name, array in self._games.info(arrays).items()}
        return _marked({"final_obs": final, "final_info": _marked(info, ended)}, ended)


def _marked(info: dict[str, Any], games: NDArray[np.bool_]) -> dict[str, Any]:
    """`info` with the masks by which Gymnasium tells which games have each entry."""
    return info | {f"_{name}": games for name in info}


def _split(options: VectorOptions) -> tuple[Any, dict[str, Any]]:
    """The keywords of `Options`, and the others."""
    shared = dict(options)
    names = VectorOptions.__optional_keys__ - Options.__optional_keys__
    return shared, {name: shared.pop(name) for name in names & options.keys()}


class ButtonsVectorEnv(NativeVectorEnv):
    """`num_envs` games of `ButtonsEnv`. See `VectorOptions` for the other keywords."""

    def __init__(
        self,
        num_envs: int = 1,
        *,
        buttons: Sequence[str] | None = None,
        gravity: int | None = None,
        step_ms: int | None = None,
        **options: Unpack[VectorOptions],
    ) -> None:
        shared, own = _split(options)
        settings = for_buttons(buttons, gravity, step_ms, shared)
        super().__init__(settings, num_envs, **own)
        self.buttons = tuple(settings.buttons or ())


class PlacementsVectorEnv(NativeVectorEnv):
    """`num_envs` games of `PlacementsEnv`. See `VectorOptions` for the other keywords."""

    def __init__(
        self,
        num_envs: int = 1,
        *,
        afterstates: Afterstates | None = None,
        num_actions: int | None = None,
        **options: Unpack[VectorOptions],
    ) -> None:
        shared, own = _split(options)
        super().__init__(for_placements(afterstates, num_actions, shared), num_envs, **own)

    def action_of(self, placement: Placement, index: int) -> int:
        """The action that plays `placement` in game `index` in this turn."""
        return self._games.action_of(placement, index)
