"""The games of an environment, single or vector, with their spaces and arrays."""

from collections.abc import Sequence
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from gymnasium import error, spaces
from numpy.typing import ArrayLike, NDArray

from ._native import TOTALS, Batch, Game, Placement, Replay
from .drawing import draw
from .settings import Settings

Arrays: TypeAlias = dict[str, NDArray[Any]]

RENDER_MODES = ["rgb_array", "ansi"]
_OBSERVED = ("board", "pieces", "state", "choices", "features", "boards")
_TOLD = ("action_mask", "illegal", "left_out")


class Games:
    """Games that are stepped together. Every array has a first axis for them."""

    def __init__(
        self,
        settings: Settings,
        render_mode: str | None,
        count: int = 1,
        threads: int = 1,
        copy: bool = True,
    ) -> None:
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise ValueError(f"render_mode is one of {RENDER_MODES}, not {render_mode!r}")
        self._arguments = (settings, render_mode, count, threads, copy)
        self._batch = Batch(settings, count, threads)
        self._layout = [(name, (count, *axes), kind) for name, axes, kind in self._batch.layout()]
        self._observed = [name for name, _, _ in self._layout if name in _OBSERVED]
        self._told = [name for name, _, _ in self._layout if name in _TOLD]
        self._render_mode, self._count, self._copy = render_mode, count, copy
        self._kept: Arrays | None = None
        self.settings = settings
        self.info_keys = (*TOTALS, *self._told)
        self.has_begun = False

    def action_space(self) -> "spaces.Discrete[np.int64]":
        """That of one game."""
        return spaces.Discrete(self._batch.action_count())

    def observation_space(self) -> spaces.Space[Any]:
        """That of one game."""
        rules = self.settings.start.rules
        kinds, right, top, most = len(rules.pieces), rules.width - 1, 39, np.iinfo(np.int16).max
        highest: dict[str, ArrayLike] = {
            "board": 1 if self.settings.buttons is None else 2,
            "state": [right, top, 3, 255, 1, 255, 1, 8 * 255, most],
            "choices": [kinds, 3, right, top, 2, 1, 5, 255],
            "features": most,
            "boards": 1,
        }
        parts: dict[str, spaces.Space[Any]] = {}
        for name, (_, *shape), kind in self._layout:
            if name == "pieces":
                parts[name] = spaces.MultiDiscrete(np.full(shape, kinds + 1), kind.type)
            elif name in highest:
                parts[name] = spaces.Box(0, np.full(shape, highest[name], kind), shape, kind.type)
        return spaces.Dict(parts)

    def restart(self, seeds: Sequence[tuple[SupportsIndex, int | None]]) -> Arrays:
        """Starts an episode in each game that is named, from its seed or else its next."""
        self._batch.restart(seeds)
        self.has_begun = True
        return self._write(None)

    def step(self, actions: ArrayLike) -> Arrays:
        """Plays an action in each game, or restarts one whose episode has ended."""
        self._require_reset()
        actions = np.asarray(actions)
        if actions.dtype.kind not in "iu":
            raise TypeError(f"actions must be whole numbers, not {actions.dtype}")
        if actions.shape != (self._count,):
            raise ValueError(f"actions must have shape ({self._count},), not {actions.shape}")
        return self._write(np.ascontiguousarray(actions, np.int64))

    def _write(self, actions: NDArray[np.int64] | None) -> Arrays:
        arrays = self._kept or {name: np.empty(shape, kind) for name, shape, kind in self._layout}
        if actions is None:
            self._batch.observe(arrays, self._kept is not None)
        else:
            self._batch.step(actions, arrays, self._kept is not None)
        if not self._copy:
            self._kept = arrays
        return arrays

    def observation(self, arrays: Arrays) -> Arrays:
        """The part of `arrays` that is observed."""
        return {name: arrays[name] for name in self._observed}

    def info(self, arrays: Arrays) -> Arrays:
        """The part of `arrays` that goes in `info`."""
        totals = arrays["totals"]
        info = {name: totals[:, column] for column, name in enumerate(TOTALS)}
        for name in self._told:
            info[name] = arrays[name]
        return info

    def game(self, index: int) -> Game:
        """A copy of one game."""
        self._require_reset()
        return self._batch.game(index)

    def replay(self, index: int) -> Replay:
        """One game's episode so far."""
        self._require_reset()
        return self._batch.replay(index)

    def action_of(self, placement: Placement, index: int) -> int:
        """The action that plays `placement` in one game."""
        self._require_reset()
        return self._batch.action_of(placement, index)

    def render(self, index: int) -> Any:
        """One game, as the render mode says."""
        if self._render_mode is None:
            raise ValueError(f"to render, make the environment with render_mode in {RENDER_MODES}")
        return str(self.game(index)) if self._render_mode == "ansi" else draw(self.game(index))

    def close(self) -> None:
        """Ends the threads."""
        self._batch.close()

    def _require_reset(self) -> None:
        if not self.has_begun:
            raise error.ResetNeeded("call reset() first")

    def __reduce__(self) -> tuple[Any, ...]:
        return Games, self._arguments, self._batch.save() if self.has_begun else None

    def __setstate__(self, episodes: Any) -> None:
        self._batch.load(episodes)
        self.restart([])
