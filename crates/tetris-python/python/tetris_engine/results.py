"""What `solve`, `finesse` and `review` return."""

from typing import Literal, NamedTuple

from ._native import Placement


class Solution(NamedTuple):
    """A way to fill the lines.

    Attributes:
        queue: A queue that plays it, as far as its pieces can be played.
        placements: How to play it, in a game with that queue and `supply="nothing"`.
        picture: The lines from the top, with each piece's cells as its letter.
        found_for: The number of queues for which this was the one found. It may suit others too.
    """

    queue: str
    placements: list[Placement]
    picture: str
    found_for: int


class Clears(NamedTuple):
    """The perfect clears of a pattern.

    Attributes:
        solved: The number of queues that have one.
        queues: The number in the pattern.
        failures: Those that have none. Each stops after the last piece that could be played.
        solutions: One for each different picture, with those found most often first.
    """

    solved: int
    queues: int
    failures: list[str]
    solutions: list[Solution]


class Judgement(NamedTuple):
    """The finesse of one piece.

    Attributes:
        presses: The presses of left, right and the turns that it took.
        fewest: The right ones, as `fewest_presses` gives them. With `None` it cannot be a fault.
        is_fault: Whether it took more than those.
    """

    presses: int
    fewest: list[str] | None
    is_fault: bool


class Finesse(NamedTuple):
    """One player's finesse and pace.

    Attributes:
        faults: The pieces that took more presses than they needed.
        keys: The presses of any button.
        keys_per_piece: Those, for each piece.
        splits: The times in ms at 10 lines, at 20 and so on; in a match, of its last round.
        pieces: The judgement of each piece.
    """

    faults: int
    keys: int
    keys_per_piece: float
    splits: list[int]
    pieces: list[Judgement]


class Remark(NamedTuple):
    """What a review says of one piece. Its placements are for the game as the piece came.

    Attributes:
        round: The number of its round, from 1.
        piece: Its number in that round, from 1.
        time: When it came, in ms by that round's clock.
        played: What was played.
        better: What the bot would have played, if it finds that better.
        loss: How much better, from 0 to 10. A needless hole costs about 2.
        severity: That loss, in a word.
        missed_spin: A spin that would have cleared lines, if this move lost it.
        missed_perfect_clear: One that the pieces in sight could make, and no longer can.
        finesse: Its presses.
    """

    round: int
    piece: int
    time: int
    played: Placement
    better: Placement | None
    loss: float
    severity: Literal["good", "inaccuracy", "mistake", "blunder"]
    missed_spin: Placement | None
    missed_perfect_clear: list[Placement] | None
    finesse: Judgement


class Review(NamedTuple):
    """The bot's opinion of one player's game.

    Attributes:
        accuracy: How well the pieces were placed, from 0 to 100.
        remarks: One for each piece.
    """

    accuracy: float
    remarks: list[Remark]
