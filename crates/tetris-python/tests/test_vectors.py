"""The environments of many games."""

import copy
import multiprocessing
import pickle
import sys
import threading
from typing import Any

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode
from numpy.testing import assert_equal

from playing import BUTTONS, KINDS, PLACEMENTS, random_actions, random_steps
from tetris_engine import ButtonsVectorEnv, PlacementsVectorEnv

each_kind = pytest.mark.parametrize(("name", "options"), KINDS)


def assert_play_alike(envs: Any, others: Any, steps: int) -> None:
    ends = 0
    for ours, theirs in zip(random_steps(envs, steps), random_steps(others, steps), strict=True):
        ends += ours[2].sum()
        assert_equal(*(list(each[4].pop("final_obs", [])) for each in (ours, theirs)))
        assert_equal(ours, theirs)
    assert ends > 0
    envs.close(), others.close()


def test_make_vec_makes_the_native_form() -> None:
    assert type(gym.make_vec(BUTTONS, 2)) is ButtonsVectorEnv
    assert type(gym.make_vec(PLACEMENTS, 2)) is PlacementsVectorEnv


@each_kind
@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
def test_it_gives_what_gymnasiums_own_vector_gives(name: str, options: Any, mode: Any) -> None:
    options = {**options, "max_episode_steps": 90 if name == BUTTONS else 16}
    envs = gym.make_vec(name, 5, autoreset_mode=mode, **options)
    others = gym.make_vec(name, 5, "sync", {"autoreset_mode": mode}, **options)
    assert envs.observation_space == others.observation_space
    assert envs.action_space == others.action_space
    assert envs.reset()[0] in envs.observation_space
    assert_play_alike(envs, others, 200)


@each_kind
def test_it_works_in_processes(name: str, options: Any) -> None:
    others = gym.make_vec(name, 2, "async", {"context": "spawn"}, **options)
    assert_play_alike(gym.make_vec(name, 2, **options), others, 150)


@each_kind
@pytest.mark.parametrize(("games", "threads"), [(301, 2), (10, 4), (3, 8)])
def test_threads_change_nothing(name: str, options: Any, games: int, threads: int) -> None:
    envs = [gym.make_vec(name, games, threads=count, **options) for count in (1, threads)]
    assert_play_alike(*envs, 150 if name == BUTTONS else 30)


@each_kind
@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
def test_writing_in_place_changes_nothing(name: str, options: Any, mode: Any) -> None:
    options = {**options, "autoreset_mode": mode}
    envs = [gym.make_vec(name, 6, copy=each, **options) for each in (True, False)]
    assert_play_alike(*envs, 150)


def test_arrays_are_new_unless_copy_is_off() -> None:
    for copies in (True, False):
        first, second = random_steps(gym.make_vec(BUTTONS, 2, copy=copies), 2)
        assert np.shares_memory(first[0]["board"], second[0]["board"]) != copies


@each_kind
def test_a_pickle_goes_on_from_the_same_step(name: str, options: Any) -> None:
    envs = gym.make_vec(name, 8, threads=2, max_episode_steps=60, **options)
    *_, (*_, info) = random_steps(envs, 70)
    twins, random = [pickle.loads(pickle.dumps(envs)), copy.deepcopy(envs)], np.random.default_rng()
    for _ in range(70):
        assert {str(each.replay(7)) for each in twins} == {str(envs.replay(7))}
        actions = random_actions(envs, info, random)
        result = envs.step(actions)
        assert_equal([each.step(actions) for each in twins], [result] * 2)
        info = result[-1]


def test_without_autoreset_the_caller_resets_each_game() -> None:
    envs = gym.make_vec(PLACEMENTS, 2, autoreset_mode=AutoresetMode.DISABLED)
    _, info = envs.reset(seed=[3, 4])
    actions = [info["action_mask"][0].argmax(), info["action_mask"][1].argmin()]
    terminated = envs.step(actions)[2]
    with pytest.raises(gym.error.ResetNeeded, match="game 1"):
        envs.step([0, 0])
    _, info = envs.reset(options={"reset_mask": terminated})
    assert envs.step(info["action_mask"].argmax(axis=1))[4]["pieces"].tolist() == [2, 1]


def test_gymnasiums_wrappers_take_it() -> None:
    wrappers = gym.wrappers.vector
    envs = wrappers.RecordEpisodeStatistics(gym.make_vec(BUTTONS, 3, max_episode_steps=2))
    envs = wrappers.DictInfoToList(wrappers.FlattenObservation(envs))
    envs.reset(seed=0)
    *_, (observation, *_, infos) = (envs.step(envs.action_space.sample()) for _ in range(2))
    assert observation.shape == (3, 200 + 7 * 8 + 9)
    assert [info["episode"]["l"] for info in infos] == [2, 2, 2]


def test_a_bad_action_leaves_every_game_as_it_was() -> None:
    envs = gym.make_vec(BUTTONS, 3)
    envs.reset(seed=0)
    for bad in (9, -1, 2**16, -(2**63)):
        with pytest.raises(ValueError, match=f"must be 0 to 8, not {bad}"):
            envs.step([4, 4, bad])
    assert envs.game(0).pieces == 0


def test_other_threads_run_during_a_step() -> None:
    """With no switching by time, this thread can only run where the other lets go of the GIL."""
    envs, stop = gym.make_vec(BUTTONS, 20_000), threading.Event()
    envs.reset(seed=0)
    actions, usual = envs.action_space.sample(), sys.getswitchinterval()

    def step() -> None:
        for _ in range(1000):
            if not stop.is_set():
                envs.step(actions)

    def look() -> None:
        while thread.is_alive():
            envs.game(0)
            stop.wait(0.0001)

    sys.setswitchinterval(1000)
    thread = threading.Thread(target=step)
    thread.start()
    try:
        with pytest.raises(RuntimeError, match="borrowed"):
            look()
    finally:
        stop.set()
        thread.join()
        sys.setswitchinterval(usual)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_process_gets_threads_of_its_own() -> None:
    envs = gym.make_vec(BUTTONS, 4, threads=2)
    envs.reset(seed=0)
    child = multiprocessing.get_context("fork").Process(target=envs.step, args=([0] * 4,))
    child.start()
    child.join(60)
    child.kill()
    assert child.exitcode == 0
