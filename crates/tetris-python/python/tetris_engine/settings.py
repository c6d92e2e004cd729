"""The keywords that environments take."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from os import PathLike
from typing import Any, Literal, TypeAlias, TypedDict

from numpy.typing import ArrayLike

from ._native import Game, Rules

Afterstates: TypeAlias = Literal["features", "boards"]

_USUAL_GRAVITY = 4


class Options(TypedDict, total=False):
    """The keywords of every environment.

    Attributes:
        rules, mode, level, goal, board, queue, supply, hold: How each episode starts, as in `Game`.
        reward: What a reward counts: `"lines"` unless told, `"score"`, or rows of `"attack"`.
        garbage: The chance that an attack arrives after a piece locks; 0 unless told.
        garbage_rows: The fewest and the most rows of an attack; `(1, 4)` unless told.
        rows: How many rows of a board are observed, from the floor; the visible ones unless told.
    """

    rules: str | PathLike[str] | Rules | None
    mode: str
    level: int | None
    goal: int | None
    board: str | PathLike[str] | ArrayLike | None
    queue: str
    supply: Literal["randomizer", "nothing"]
    hold: str | None
    reward: Literal["lines", "score", "attack"]
    garbage: float
    garbage_rows: tuple[int, int]
    rows: int | None


@dataclass(frozen=True)
class Settings:
    """What the compiled part reads, and checks. It names no file, so its pickle needs none."""

    start: Game
    reward: str = "lines"
    garbage: float = 0.0
    garbage_rows: tuple[int, int] = (1, 4)
    rows: int | None = None
    max_episode_steps: int | None = None
    buttons: Sequence[str] | None = None
    gravity: int | None = None
    step_ms: int | None = None
    afterstates: Afterstates | None = None
    num_actions: int | None = None


def _shared(options: Options, *, timed: bool) -> Settings:
    start: dict[str, Any] = dict(options)
    if unknown := start.keys() - Options.__optional_keys__:
        raise TypeError(f"this environment has no keyword {min(unknown)!r}")
    own = {name: start.pop(name) for name in options if name in Settings.__dataclass_fields__}
    return Settings(Game(timed=timed, **start), **own)


def for_buttons(
    buttons: Sequence[str] | None, gravity: int | None, step_ms: int | None, options: Options
) -> Settings:
    """The settings of the buttons environment."""
    if gravity is not None and step_ms is not None:
        raise ValueError("give gravity or step_ms, not both: a timed game has its rules' gravity")
    if gravity is None and step_ms is None:
        gravity = _USUAL_GRAVITY
    settings = _shared(options, timed=step_ms is not None)
    if isinstance(buttons, str):
        raise TypeError(f"buttons is a list of names, such as [{buttons!r}]")
    names = ("none", *settings.start.rules.buttons) if buttons is None else tuple(buttons)
    return replace(settings, buttons=names, gravity=gravity, step_ms=step_ms)


def for_placements(
    afterstates: Afterstates | None, num_actions: int | None, options: Options
) -> Settings:
    """The settings of the placements environment."""
    return replace(_shared(options, timed=False), afterstates=afterstates, num_actions=num_actions)
