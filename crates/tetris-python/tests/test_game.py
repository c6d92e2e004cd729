"""Games, placements and the bot."""

import copy
import pickle
import threading
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pytest

from tetris_engine import MODES, PRESETS, Bot, Game, Lock, Placement, Rules

SLOT = """
    ####......
    ###...####
    ####.#####
"""
T_SPIN_DOUBLE = Placement("T", rotation=2, x=3, y=0, spin="full")


def played(game: Game, pieces: int) -> Game:
    bot = Bot(nodes=200)
    for _ in range(pieces):
        game.place(bot.choose(game))
    return game


def test_a_t_placed_in_a_covered_slot_clears_two_as_a_spin() -> None:
    game = Game(board=SLOT, queue="T")
    assert T_SPIN_DOUBLE in game.placements()
    assert game.place(T_SPIN_DOUBLE) == Lock(2, "full", 1200, 4, 4, 0, 0, False, False)
    assert game.board[-2:].tolist() == [[0] * 10, [1] * 4 + [0] * 6]
    assert (game.score, game.lines, game.pieces, game.combo) == (1200, 2, 1, 1)


def test_a_turn_lists_the_piece_in_play_and_the_one_that_hold_brings() -> None:
    listed = [(each.piece, each.hold) for each in Game(queue="OT").placements()]
    assert listed == [("O", False)] * 9 + [("T", True)] * 34


@pytest.mark.parametrize("rules", PRESETS)
def test_the_route_of_a_placement_leaves_the_same_board(rules: str) -> None:
    game = played(Game(rules, seed=3), 6)
    for placement in game.placements():
        placed, tapped = game.copy(), game.copy()
        locks = [tapped.tap(button) for button in game.route(placement)]
        assert locks[-1] == placed.place(placement)
        assert (tapped.whole_board == placed.whole_board).all()


@pytest.mark.parametrize(
    "placement",
    [Placement("T", y=5), Placement("I", y=3), Placement("T"), Placement("T", rules="classic")],
    ids=["in the air", "another piece", "in the stack", "other rules"],
)
def test_a_placement_that_cannot_be_played_changes_nothing(placement: Placement) -> None:
    game = Game(board=SLOT, queue="TO")
    before = game.copy()
    with pytest.raises(ValueError, match=r"\w"):
        game.place(placement)
    assert game == before
    assert len(game.replay()) == 0


def test_rotations_that_cover_the_same_cells_are_one_placement() -> None:
    assert len({Placement("S"), Placement("S", rotation=2), Placement("S", rotation=1)}) == 2


def test_a_position_reads_back_as_it_was_stated() -> None:
    game = Game(
        board="III....ZZ.",
        queue="TOI",
        supply="nothing",
        hold="S",
        combo=3,
        back_to_back=True,
        garbage=[(2, 0), (1, 9)],
        level=7,
    )
    assert game.colours[-1].tolist() == [1, 1, 1, 0, 0, 0, 0, 5, 5, 0]
    assert (game.piece, game.previews, game.held, game.level) == ("T", "OI", "S", 7)
    assert (game.combo, game.back_to_back, game.garbage) == (3, True, [(2, 0), (1, 9)])
    assert played(game, 4).ending == "out-of-pieces"


def test_a_board_is_a_picture_an_array_a_fumen_or_a_file(tmp_path: Path) -> None:
    game = Game(board=SLOT)
    (tmp_path / "slot.txt").write_text(SLOT, encoding="utf-16")
    sources = [game.board, game.whole_board, game.board.tolist(), game.board.astype(bool)]
    for source in [*sources, game.fumen(), tmp_path / "slot.txt"]:
        assert Game(board=source) == game


def test_what_is_left_out_of_a_board_is_a_warning() -> None:
    with pytest.warns(UserWarning, match="TSD opener"):
        Game(board="TSD opener" + SLOT)


def test_rules_come_from_files(tmp_path: Path, repository: Path) -> None:
    path = tmp_path / "narrow.toml"
    path.write_text("base = 'classic'\nwidth = 6\n")
    assert Game(path).board.shape == Game(str(path)).board.shape == (20, 6)
    assert Rules.parse(str(Rules(path))) == Rules(path) != Rules("classic")
    rules = Rules(pieces=repository / "assets/pieces/pentominoes.txt")
    assert {len(each.cells) for each in Game(rules).placements()} == {5}


@pytest.mark.parametrize("mode", MODES)
def test_a_timed_game_falls_by_itself(mode: str) -> None:
    game = Game(mode=mode, timed=True)
    locks = game.advance(60_000)
    assert len(locks) == game.pieces > 0


def test_a_button_that_is_held_repeats() -> None:
    game = Game(timed=True)
    game.press("left")
    game.advance(500)
    assert game.position.x == 0


def test_the_caller_can_deal() -> None:
    game = Game(supply="caller")
    while game.wants_piece:
        game.deal("Z")
    assert (game.piece, game.previews) == ("Z", "ZZZZZ")


def test_reseeding_changes_only_what_was_not_shown() -> None:
    game = Game(seed=1)
    other = game.copy()
    other.reseed(99)
    assert other.previews == game.previews
    for _ in range(8):
        game.tap("hard-drop"), other.tap("hard-drop")
    assert other.previews != game.previews
    with pytest.raises(ValueError, match="reseeded"):
        other.replay()


def pickled(value: object) -> object:
    return pickle.loads(pickle.dumps(value))


@pytest.mark.parametrize("duplicate", [Game.copy, copy.copy, copy.deepcopy, pickled])
@pytest.mark.parametrize("timed", [False, True])
def test_a_copy_goes_on_as_the_game_would(duplicate: Callable[[Game], Game], timed: bool) -> None:
    game = played(Game(Rules.parse("width = 8"), 5, timed=timed, queue="IO", hold="T"), 12)
    twin = duplicate(game)
    played(twin, 20)
    assert game.pieces == 12
    assert played(game, 20) == twin
    assert (game.colours == twin.colours).all()
    assert game.replay() == twin.replay()


def test_all_else_pickles() -> None:
    game = Game(board=SLOT, queue="T")
    assert pickled(Bot(nodes=300)).rank(game) == Bot(nodes=300).rank(game)
    for value in (game.rules, T_SPIN_DOUBLE, game.place(T_SPIN_DOUBLE), game.replay()):
        assert pickled(value) == value


def test_a_long_game_is_dropped_on_a_small_stack() -> None:
    games = [Game()]
    for _ in range(200_000):
        games[0].tap("left")
    usual = threading.stack_size(256 * 1024)
    thread = threading.Thread(target=games.clear)
    thread.start()
    thread.join()
    threading.stack_size(usual)
    assert not games


def test_the_bot_ranks_every_placement_best_first() -> None:
    game, bot = Game(board=SLOT, queue="T"), Bot()
    placements, values = zip(*bot.rank(game), strict=True)
    assert set(placements) == set(game.placements())
    assert values[0] > values[-1]
    assert (np.diff(values) <= 0).all()


def test_one_bot_plays_under_any_rules() -> None:
    bot = Bot(ms=1)
    for rules in PRESETS:
        game = Game(rules)
        assert bot.choose(game) in game.placements()
