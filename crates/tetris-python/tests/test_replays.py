"""Replays, of games and of episodes."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import gymnasium as gym
import pytest

from playing import BUTTONS, PLACEMENTS, random_steps
from tetris_engine import PRESETS, Bot, Game, Replay, Rules

Terminal = Callable[[Replay], dict[str, Any]]


def test_an_untimed_game_does_not_fall_in_its_replay(in_the_terminal: Terminal) -> None:
    game = Game(level=20)
    game.tap("left")
    game.step_down()
    assert game.replay().play().position == game.position
    assert int(in_the_terminal(game.replay())["hash"], 16) == game.state_hash


def test_a_timed_game_is_played_on_from_its_replay(tmp_path: Path) -> None:
    game = Game(timed=True, seed=4)
    game.press("right")
    game.advance(30_000)
    game.replay().save(tmp_path / "game.replay")
    again = Replay.load(tmp_path / "game.replay").play()
    for each in (game, again):
        each.receive_garbage(2, 3)
        each.tap("hard-drop")
    assert again == game
    assert again.replay() == game.replay()
    assert again.replay().duration == 30_000


@pytest.mark.parametrize(
    ("name", "own"), [(BUTTONS, {}), (BUTTONS, {"step_ms": 100}), (PLACEMENTS, {})]
)
@pytest.mark.parametrize(
    "options",
    [
        *({"rules": rules} for rules in PRESETS),
        {"rules": Rules.parse("width = 6"), "garbage": 0.5, "hold": "T", "queue": "IO"},
        {"mode": "dig", "max_episode_steps": 7},
    ],
    ids=str,
)
def test_any_episode_plays_in_the_terminal_game(
    name: str, own: dict[str, Any], options: dict[str, Any], in_the_terminal: Terminal
) -> None:
    envs = gym.make_vec(name, 2, **own, **options)
    ends = (info for _, _, a, b, info in random_steps(envs, 100_000) if a[1] or b[1])
    _, second = next(ends), next(ends)
    ending = in_the_terminal(envs.replay(1))
    assert int(ending["hash"], 16) == envs.game(1).state_hash
    assert [ending["score"], ending["pieces"]] == [second["score"][1], second["pieces"][1]]


def test_a_replay_gives_back_each_turn() -> None:
    game, bot, turns = Game(seed=2), Bot(nodes=500), []
    for piece in range(40):
        placement = bot.choose(game)
        turns.append((game.state_hash, placement))
        if piece % 2:
            game.place(placement)
        else:
            for button in game.route(placement):
                game.tap(button)
    assert {placement.hold for _, placement in turns} == {False, True}
    assert [(game.state_hash, placement) for game, placement in game.replay().turns()] == turns


def test_each_seat_of_a_match_can_be_read() -> None:
    replay = Replay("tetris-replay 1\nduel battle\n0 2 hard-drop\n")
    assert [replay.play(seat).pieces for seat in (0, 1)] == [0, 1]
    assert [len(replay.turns(seat)) for seat in (0, 1)] == [0, 1]
    with pytest.raises(ValueError, match="seat must be 0 to 1"):
        replay.play(2)


def test_a_replay_is_a_fumen() -> None:
    assert Replay("tetris-replay 1\nqueue T\n0 hard-drop").fumen() == "v115@vhBVQJAAA"


def test_a_wrong_hash_is_an_error() -> None:
    with pytest.raises(ValueError, match="hash"):
        Replay("tetris-replay 1\n0 hard-drop\nend 5 00000000").play()
