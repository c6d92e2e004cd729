"""The environments of one game."""

import pickle
from pathlib import Path
from typing import Any

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from playing import BUTTONS, KINDS, PLACEMENTS, turns
from tetris_engine import (
    FEATURES,
    PRESETS,
    STATE,
    Bot,
    ButtonsEnv,
    Game,
    Placement,
    PlacementsEnv,
    Rules,
)

SLOT = "####....../###...####/####.#####"


@pytest.fixture(params=[*PRESETS, "pentominoes", "4x40"])
def rules(request: pytest.FixtureRequest, repository: Path) -> Rules:
    if request.param == "pentominoes":
        return Rules(pieces=repository / "assets/pieces/pentominoes.txt")
    if request.param == "4x40":
        return Rules.parse("width = 4\nheight = 40\npreviews = 0")
    return Rules(request.param)


@pytest.mark.parametrize(("name", "options"), [*KINDS, (PLACEMENTS, {"rules": "classic"})])
def test_gymnasiums_own_check_passes_with_no_warning(name: str, options: dict[str, Any]) -> None:
    check_env(gym.make(name, render_mode="rgb_array", **options).unwrapped)


def assert_shows(observation: dict[str, Any], game: Game) -> None:
    board, position = game.board, game.position
    if "choices" not in observation and position:
        for x, y in position.cells:
            if y < len(board):
                board[-1 - y, x] = 2
    assert (observation["board"] == board).all()
    letters = [game.piece, game.held, *game.previews]
    numbers = [game.rules.pieces.index(each) + 1 if each else 0 for each in letters]
    assert observation["pieces"].tolist() == numbers
    state = dict(zip(STATE, observation["state"].tolist(), strict=True))
    del state["until_fall"]
    assert state == {
        **{name: getattr(position, name, 0) for name in ("x", "y", "rotation")},
        **{name: getattr(game, name) for name in ("can_hold", "combo", "back_to_back", "level")},
        "garbage": sum(rows for rows, _ in game.garbage),
    }


@pytest.mark.parametrize(
    ("mode", "step_ms"), [("endless", None), ("zen", None), ("endless", 150), ("survival", 700)]
)
def test_buttons_observe_the_game(rules: Rules, mode: str, step_ms: int | None) -> None:
    garbage = 0.2 if "garbage = true" in str(rules) else 0
    env = ButtonsEnv(rules=rules, mode=mode, step_ms=step_ms, garbage=garbage)
    for observation, _ in turns(env, 250):
        assert observation in env.observation_space
        assert_shows(observation, env.game())


def test_without_a_clock_the_piece_falls_a_row_every_so_many_steps() -> None:
    env, seen = ButtonsEnv(gravity=3), []
    env.reset()
    for _ in range(6):
        state = dict(zip(STATE, env.step(0)[0]["state"], strict=True))
        seen.append((state["y"], state["until_fall"]))
    assert seen == [(19, 2), (19, 1), (18, 3), (18, 2), (18, 1), (17, 3)]


def test_with_a_clock_a_step_is_a_tap_and_then_time() -> None:
    env, game = ButtonsEnv(reward="score", step_ms=333), Game(seed=8, timed=True)
    env.reset(seed=8)
    for action in np.random.default_rng(0).integers(len(env.buttons), size=40):
        before = game.score
        if env.buttons[action] != "none":
            game.tap(env.buttons[action])
        game.advance(333)
        assert env.step(action)[1] == game.score - before
        assert env.game() == game


def test_the_actions_are_the_buttons_that_the_rules_have() -> None:
    assert len(ButtonsEnv().buttons) == 9
    assert "hard-drop" not in ButtonsEnv(rules="classic").buttons
    assert ButtonsEnv(buttons=["left", "hold"]).action_space.n == 2


def features_of(board: np.ndarray, placement: Placement, height: int) -> tuple[Any, dict[str, Any]]:
    """The board that `placement` leaves and its features, as docs/python.md defines them."""
    board = board[::-1].astype(int)
    xs, ys = np.transpose(placement.cells)
    board[ys, xs] = 1
    full = board.all(axis=1)
    board = np.pad(board[~full], ((0, full.sum()), (0, 0)))
    covered = np.maximum.accumulate(board[::-1])[::-1]
    heights, holes = covered.sum(axis=0), covered - board
    walled = np.pad(board, ((0, 0), (1, 1)), constant_values=1)
    depth, wells = 0, 0
    for row in ((1 - board) & walled[:, :-2] & walled[:, 2:])[::-1]:
        depth = (depth + 1) * row
        wells += depth.sum()
    return board[::-1], {
        "landing_height": (ys.min() + ys.max()) / 2,
        "eroded_cells": full.sum() * full[ys].sum(),
        "row_transitions": np.abs(np.diff(walled[: max(height, heights.max())])).sum(),
        "column_transitions": np.abs(np.diff(board, axis=0, prepend=1, append=0)).sum(),
        "holes": holes.sum(),
        "wells": wells,
        "hole_depth": (board & np.maximum.accumulate(holes)).sum(),
        "rows_with_holes": holes.any(axis=1).sum(),
        "lines": full.sum(),
        "aggregate_height": heights.sum(),
        "bumpiness": np.abs(np.diff(heights)).sum(),
        "max_height": heights.max(),
    }


@pytest.mark.parametrize("afterstates", ["features", "boards"])
def test_each_placement_has_an_action_that_shows_what_it_leaves(
    rules: Rules, afterstates: Any
) -> None:
    env, cleared = PlacementsEnv(rules=rules, afterstates=afterstates, num_actions=400), 0
    for observation, info in turns(env, 45):
        game = env.game()
        assert observation in env.observation_space
        assert_shows(observation, game)
        actions = {env.action_of(each): each for each in game.placements()}
        assert sorted(actions) == np.flatnonzero(info["action_mask"]).tolist()
        assert len(actions) == len(game.placements())
        for name in ("choices", afterstates):
            assert not observation[name][info["action_mask"] == 0].any()
        for action, each in actions.items():
            lock = game.copy().place(each)
            cleared += lock.lines
            assert observation["choices"][action].tolist() == [
                *(rules.pieces.index(each.piece) + 1, each.rotation, each.x, each.y),
                *(["none", "mini", "full"].index(each.spin), each.hold, lock.lines, lock.attack),
            ]
            if lock.lines or action % 3 == 0:
                board, features = features_of(game.whole_board, each, rules.height)
                expected = {
                    "boards": board[-rules.height :].tolist(),
                    "features": [features[name] for name in FEATURES],
                }
                assert observation[afterstates][action].tolist() == expected[afterstates]
    assert cleared > 0


def test_the_first_actions_are_plain_drops_and_spins_come_after() -> None:
    env = PlacementsEnv(board=SLOT, queue="TI")
    env.reset()
    assert env.action_of(Placement("T", rotation=0, x=3, y=3)) == 3
    assert env.action_of(Placement("I", rotation=1, x=9, y=2, hold=True)) == (4 + 1) * 10 + 9
    assert env.action_of(Placement("T", rotation=2, x=3, y=0, spin="full")) >= 80


def test_choices_for_which_there_is_no_action_are_counted() -> None:
    env = PlacementsEnv(board=SLOT, queue="TI", num_actions=80)
    _, info = env.reset()
    assert info["left_out"] == len(env.game().placements()) - info["action_mask"].sum() > 0


@pytest.mark.parametrize(("reward", "expected"), [("lines", 2), ("score", 1200), ("attack", 4)])
def test_the_reward_of_a_t_spin_double(reward: Any, expected: int) -> None:
    env = PlacementsEnv(board=SLOT, queue="T", reward=reward)
    env.reset()
    _, earned, _, _, info = env.step(env.action_of(Placement("T", 2, 3, 0, "full")))
    assert earned == info[reward] == expected


def test_an_action_that_the_mask_forbids_terminates() -> None:
    env = PlacementsEnv()
    _, info = env.reset(seed=0)
    assert (env.action_masks() == info["action_mask"]).all()
    _, reward, terminated, _, info = env.step(info["action_mask"].argmin())
    assert (reward, terminated, info["illegal"], info["pieces"]) == (0, True, True, 0)
    with pytest.raises(gym.error.ResetNeeded):
        env.step(0)


def test_a_start_that_is_already_lost_terminates_at_its_first_step() -> None:
    env = PlacementsEnv(board=[[0] + [1] * 9] * 25)
    env.reset()
    _, _, terminated, _, info = env.step(0)
    assert (terminated, info["illegal"]) == (True, False)


def test_garbage_comes_as_often_and_as_large_as_asked() -> None:
    env = PlacementsEnv(mode="zen", garbage=0.25, garbage_rows=(2, 3))
    for _ in turns(env, 2000):
        pass
    lines = [line.split() for line in str(env.replay()).splitlines() if " garbage " in line]
    assert 450 < len(lines) < 550
    assert {rows for _, _, rows, _ in lines} == set("23")
    assert {hole for *_, hole in lines} == set("0123456789")


def test_a_seed_gives_the_game_of_that_seed_and_those_after_it() -> None:
    def games(env: PlacementsEnv, seed: int | None) -> list[int]:
        return [env.reset(seed=each) and env.game().state_hash for each in (seed, None, None)]

    env = PlacementsEnv()
    first = games(env, 5)
    assert first[0] == Game(seed=5).state_hash
    assert len(set(first)) == 3
    assert games(env, 5) == first != games(env, 6)
    assert games(PlacementsEnv(), None) != games(PlacementsEnv(), None)


def test_a_generator_that_is_put_in_place_decides_the_games() -> None:
    envs = [PlacementsEnv(), PlacementsEnv()]
    for seed, env in enumerate(envs):
        env.reset(seed=seed)
        env.np_random = np.random.default_rng(3)
        env.reset()
    assert envs[0].game() == envs[1].game()


def test_an_episode_is_truncated() -> None:
    env = gym.make(BUTTONS, max_episode_steps=3)
    env.reset()
    assert [env.step(0)[2:4] for _ in range(3)] == [(False, False)] * 2 + [(False, True)]


def test_the_bot_plays_an_environment_to_its_goal() -> None:
    env, bot, terminated = PlacementsEnv(mode="sprint", goal=20), Bot(nodes=500), False
    env.reset(seed=0)
    while not terminated:
        _, _, terminated, _, info = env.step(env.action_of(bot.choose(env.game())))
    assert env.game().ending == "goal-reached"
    assert not info["action_mask"].any()


def test_a_picture_shows_the_colours_and_keeps_its_size(rules: Rules) -> None:
    env = PlacementsEnv(rules=rules, render_mode="rgb_array")
    pictures = [env.render() for _ in turns(env, 25)]
    assert {picture.shape for picture in pictures} == {(*pictures[0].shape[:2], 3)}
    assert len(np.unique(pictures[10][8::16, 8::16].reshape(-1, 3), axis=0)) > 4


def test_a_pickle_needs_no_rules_file(tmp_path: Path) -> None:
    (tmp_path / "rules.toml").write_text("width = 7")
    pickled = pickle.dumps(gym.make(PLACEMENTS, rules=tmp_path / "rules.toml"))
    (tmp_path / "rules.toml").unlink()
    assert pickle.loads(pickled).reset()[0]["board"].shape == (20, 7)
