"""A fast, exact Tetris engine, with a bot and Gymnasium environments.

`Game` is a game under any `Rules`, `Bot` plays one, and a `Replay` keeps it. Importing this package
registers the environments `tetris_engine/Buttons-v0` and `tetris_engine/Placements-v0`.

>>> game, bot = Game("modern", seed=1), Bot()
>>> while game.lines < 10:
...     lock = game.place(bot.choose(game))
>>> game.board.shape
(20, 10)
"""

import gymnasium

from ._native import (
    BUTTONS,
    CHOICE_COLUMNS,
    FEATURES,
    MODES,
    PRESETS,
    STATE,
    Bot,
    Game,
    Placement,
    Replay,
    Rules,
    __version__,
    fewest_presses,
    finesse,
    perfect_clear,
    review,
    solve,
)
from .drawing import draw
from .lock import Lock
from .results import Clears, Finesse, Judgement, Remark, Review, Solution
from .single import ButtonsEnv, PlacementsEnv
from .vector import ButtonsVectorEnv, PlacementsVectorEnv

__all__ = [
    "BUTTONS",
    "CHOICE_COLUMNS",
    "FEATURES",
    "MODES",
    "PRESETS",
    "STATE",
    "Bot",
    "ButtonsEnv",
    "ButtonsVectorEnv",
    "Clears",
    "Finesse",
    "Game",
    "Judgement",
    "Lock",
    "Placement",
    "PlacementsEnv",
    "PlacementsVectorEnv",
    "Remark",
    "Replay",
    "Review",
    "Rules",
    "Solution",
    "__version__",
    "draw",
    "fewest_presses",
    "finesse",
    "perfect_clear",
    "review",
    "solve",
]

gymnasium.register(
    "tetris_engine/Buttons-v0",
    entry_point="tetris_engine:ButtonsEnv",
    vector_entry_point="tetris_engine:ButtonsVectorEnv",
)
gymnasium.register(
    "tetris_engine/Placements-v0",
    entry_point="tetris_engine:PlacementsEnv",
    vector_entry_point="tetris_engine:PlacementsVectorEnv",
)
