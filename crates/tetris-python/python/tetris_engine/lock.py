"""What a game reports when a piece locks."""

from typing import Literal, NamedTuple


class Lock(NamedTuple):
    """Everything that happened when a piece locked.

    Attributes:
        lines: The number of lines cleared.
        spin: The kind of T-spin.
        points: The points earned, without those for dropping.
        attack: The rows of garbage earned.
        sent: Those that were left after cancelling the garbage that waited.
        risen: The rows of waiting garbage that rose.
        combo: How many clears in a row came straight before this one.
        back_to_back: Whether the clear earned the back-to-back bonus.
        perfect_clear: Whether the clear emptied the board.
    """

    lines: int
    spin: Literal["none", "mini", "full"]
    points: int
    attack: int
    sent: int
    risen: int
    combo: int
    back_to_back: bool
    perfect_clear: bool
