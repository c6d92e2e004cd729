"""The solver, finesse and the review."""

import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

import tetris_engine as te
from tetris_engine import Game, Placement, Replay

BOX = "######..../######..../######..../######...."
SLIP = """tetris-replay 1
duel race
board ######..../######....
queue OOSZSZ
0 2 left
0 2 right
0 2 left
900 2 hard-drop
"""


def test_the_counts_are_those_of_solution_finder() -> None:
    assert te.solve("T,*p4", BOX, threads=2)[:2] == (744, 840)
    assert te.solve("T,*p3", BOX, hold=False)[:2] == (67, 210)
    assert te.solve("*p5", BOX, hard_drop=True)[:2] == (1552, 2520)


def test_every_solution_plays_and_every_queue_is_accounted_for() -> None:
    clears = te.solve("T,*p4", BOX, rules="versus")
    assert sum(each.found_for for each in clears.solutions) + len(clears.failures) == 840
    for solution in clears.solutions:
        game = Game("versus", board=BOX, queue=solution.queue, supply="nothing")
        locks = [game.place(each) for each in solution.placements]
        assert locks[-1].perfect_clear
    assert pickle.loads(pickle.dumps(clears)) == clears


def test_a_field_file_gives_the_lines(tmp_path: Path) -> None:
    (tmp_path / "field.txt").write_text("2\nXXX______X\nXXX__XXXXX\n")
    clears = te.solve("O[IT]", tmp_path / "field.txt")
    assert (clears.failures, clears.solutions[0].picture) == (["OT"], "###OOIIII#\n###OO#####")


def test_a_game_is_asked_for_a_perfect_clear() -> None:
    assert te.perfect_clear(Game(queue="SZSZSZ"), lines=2) is None
    game = Game(queue="ITIOLL")
    locks = [game.place(each) for each in te.perfect_clear(game, lines=2)]
    assert locks[-1].perfect_clear


def test_the_fewest_presses_know_the_clock_and_the_hold() -> None:
    at_the_wall = Placement("O", x=0, hold=True)
    assert te.fewest_presses(Game(queue="TO", timed=True), at_the_wall) == ["das-left"]
    assert te.fewest_presses(Game(queue="TO"), at_the_wall) == ["left"] * 4
    covered = Game(queue="O", board="#........./........../..........")
    assert te.fewest_presses(covered, Placement("O", x=0)) is None


def test_finesse_is_counted_for_each_seat(
    in_the_terminal: Callable[[Replay], dict[str, Any]],
) -> None:
    replay = Replay(SLIP)
    assert te.finesse(replay) == (0, 0, 0, [], [])
    assert te.finesse(replay, seat=1) == (1, 4, 4, [], [te.Judgement(3, ["left"], is_fault=True)])
    assert in_the_terminal(replay)["players"][1]["finesse_faults"] == 1


def test_splits_are_the_times_of_every_tenth_line() -> None:
    game = Game(queue="O" * 25, timed=True)
    for piece in range(25):
        game.advance(100)
        game.place(Placement("O", x=piece % 5 * 2))
    assert te.finesse(game.replay()).splits == [2500]


def test_a_review_names_the_blunder_and_what_it_missed() -> None:
    review = te.review(Replay(SLIP), seat=1)
    (remark,) = review.remarks
    assert (remark.round, remark.piece, remark.time, remark.severity) == (1, 1, 0, "blunder")
    assert remark.played == Placement("O", x=3, y=2)
    assert remark.better.y == 0
    assert remark.missed_spin is None
    assert {each.x for each in remark.missed_perfect_clear} == {6, 8}
    assert remark.finesse.is_fault
    assert review.accuracy == pytest.approx(100 / (1 + remark.loss**2), abs=0.01)


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: te.solve("*p8"), "number from 1 to 7"),
        (lambda: te.solve("*p7,*p4"), "limit is 250000"),
        (lambda: te.solve("*p7", lines=8), "limit of 6"),
        (lambda: te.solve("*p7", lines=-1), "lines must be"),
        (lambda: te.solve("*p7", BOX, threads=0), "threads must be"),
        (lambda: te.solve("*p7", "####"), "4 cells wide"),
        (lambda: te.perfect_clear(Game()), "takes 10 pieces"),
        (lambda: te.fewest_presses(Game(queue="T"), Placement("O")), "piece to place is T"),
        (lambda: te.finesse(Replay(SLIP), seat=2), "seat must be 0 to 1"),
        (lambda: te.review(Replay(SLIP + "end 900 00000000 00000000")), "hash"),
    ],
)
def test_an_error_names_its_cause(mistake: Callable[[], object], cause: str) -> None:
    with pytest.raises(ValueError, match=cause):
        mistake()
