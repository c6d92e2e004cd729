"""The environments of one game."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from ._native import Game, Placement, Replay
from .games import RENDER_MODES, Arrays, Games
from .settings import Afterstates, Options, Settings, for_buttons, for_placements

if TYPE_CHECKING:
    from typing_extensions import Unpack


class SingleEnv(gymnasium.Env[Arrays, SupportsIndex]):
    """What `ButtonsEnv` and `PlacementsEnv` share."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 10}  # noqa: RUF012

    def __init__(self, settings: Settings, render_mode: str | None) -> None:
        self._games = Games(settings, render_mode)
        self._seeded_by: np.random.Generator | None = None
        self._has_ended = False
        self._arrays: Arrays = {}
        self.render_mode = render_mode
        self.action_space = self._games.action_space()
        self.observation_space = self._games.observation_space()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Arrays, dict[str, Any]]:
        """Starts an episode: that of `Game(seed=seed)`, or else the next after the last."""
        if options:
            raise ValueError(f"reset takes no options, and got {list(options)}")
        seed = None if seed is None else operator.index(seed)
        super().reset(seed=seed)
        if seed is None and self._seeded_by is not self.np_random:
            seed = int(self.np_random.integers(2**63))
        self._arrays = self._games.restart([(0, seed)])
        self._seeded_by, self._has_ended = self.np_random, False
        return self._observation(), self._info()

    def step(self, action: SupportsIndex) -> tuple[Arrays, float, bool, bool, dict[str, Any]]:
        """Plays an action. After the last of an episode, `reset` must come next."""
        if self._has_ended:
            raise gymnasium.error.ResetNeeded("the episode has ended; call reset()")
        self._arrays = self._games.step([operator.index(action)])
        self._has_ended = self._arrays["terminated"].item()
        reward = self._arrays["reward"].item()
        return self._observation(), reward, self._has_ended, False, self._info()

    def render(self) -> Any:
        """A picture as `draw` makes it under `rgb_array`, or text under `ansi`."""
        return self._games.render(0)

    def game(self) -> Game:
        """A copy of the game as it stands, for a search or the bot."""
        return self._games.game(0)

    def replay(self) -> Replay:
        """The episode so far. Take it before the next `reset`."""
        return self._games.replay(0)

    def _observation(self) -> Arrays:
        return {name: array[0] for name, array in self._games.observation(self._arrays).items()}

    def _info(self) -> dict[str, Any]:
        info = self._games.info(self._arrays)
        return {name: array[0] if array.ndim > 1 else array.item() for name, array in info.items()}


class ButtonsEnv(SingleEnv):
    """`tetris_engine/Buttons-v0`: a game in which a step taps a button.

    An observation has `board`, with 1 for a locked cell and 2 for the piece in play; `pieces`:
    the one in play, the one held and the previews; and `state`, whose entries `STATE` names.

    Args:
        buttons: The name of each action: `"none"` and all that the rules have, unless told.
        gravity: The steps in which the piece falls a row; 4 unless told.
        step_ms: Gives the game a clock instead, and is the time that passes in a step.
        render_mode: `"rgb_array"` or `"ansi"`.
        **options: See `tetris_engine.settings.Options`.

    Attributes:
        buttons: The name of each action.
    """

    def __init__(
        self,
        *,
        buttons: Sequence[str] | None = None,
        gravity: int | None = None,
        step_ms: int | None = None,
        render_mode: str | None = None,
        **options: Unpack[Options],
    ) -> None:
        settings = for_buttons(buttons, gravity, step_ms, options)
        super().__init__(settings, render_mode)
        self.buttons = tuple(settings.buttons or ())
        if step_ms is not None:
            self.metadata = {**self.metadata, "render_fps": max(1, round(1000 / step_ms))}


class PlacementsEnv(SingleEnv):
    """`tetris_engine/Placements-v0`: an untimed game, in which a step places a piece.

    Action `(4 * hold + rotation) * width + x` drops the piece there, and the tucks and spins come
    after all those. `info["action_mask"]` has 1 for each that can be played. Any other terminates
    the episode, with `info["illegal"]` set.

    An observation has `board`, `pieces` and `state` as in `ButtonsEnv`, with only locked cells on
    the board, and `choices`: a row for each action, whose entries `CHOICE_COLUMNS` names.

    Args:
        afterstates: Adds to the observation, under this name, the `"boards"` that the actions would
            leave, or their `"features"`, which `FEATURES` names.
        num_actions: The size of the action space. `info["left_out"]` counts the tucks and spins for
            which a turn had no room.
        render_mode: `"rgb_array"` or `"ansi"`.
        **options: See `tetris_engine.settings.Options`.
    """

    def __init__(
        self,
        *,
        afterstates: Afterstates | None = None,
        num_actions: int | None = None,
        render_mode: str | None = None,
        **options: Unpack[Options],
    ) -> None:
        super().__init__(for_placements(afterstates, num_actions, options), render_mode)

    def action_of(self, placement: Placement) -> int:
        """The action that plays `placement` in this turn, such as one that the bot has chosen."""
        return self._games.action_of(placement, 0)

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask of this turn, under the name by which Stable-Baselines3 asks for it."""
        if not self._arrays:
            raise gymnasium.error.ResetNeeded("call reset() first")
        return np.array(self._arrays["action_mask"][0], bool)
