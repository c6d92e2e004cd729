"""Misuse raises an ordinary exception. A panic is none, so it fails any of these tests."""

import contextlib
import inspect
import os
import random
from collections.abc import Callable
from pathlib import Path
from typing import Any

import gymnasium as gym
import numpy as np
import pytest

import tetris_engine as te
from tetris_engine import Bot, ButtonsEnv, Game, Placement, PlacementsEnv, Replay, Rules
from tetris_engine.vector import VectorOptions

NO_GARBAGE = Rules.parse("garbage = false")
MISTAKES: list[tuple[Callable[[], object], type[Exception], str]] = [
    (lambda: Game("modren"), ValueError, "did you mean `modern`"),
    (lambda: Game("missing.toml"), FileNotFoundError, "missing.toml"),
    (lambda: Game(seed=-1), ValueError, "seed must be 0 to"),
    (lambda: Game(level=1000), ValueError, "level must be 1 to 99"),
    (lambda: Game(mode="ultra"), ValueError, "needs a clock"),
    (lambda: Game(board="####"), ValueError, "4 cells wide"),
    (lambda: Game(board=np.ones((2, 10))), ValueError, "full"),
    (lambda: Game(board=np.ones(10)), TypeError, "2-D array"),
    (lambda: Game(queue="TX"), ValueError, "no piece 'X'"),
    (lambda: Game().tap("lefft"), ValueError, "did you mean `left`"),
    (lambda: Game().advance(1), ValueError, "timed=True"),
    (lambda: Game().receive_garbage(1, 10), ValueError, "hole must be 0 to 9"),
    (lambda: Game(NO_GARBAGE).receive_garbage(1, 0), ValueError, "no garbage"),
    (lambda: Game("classic", timed=True).tap("hard-drop"), ValueError, "no hard-drop button"),
    (lambda: Bot().choose(Game(supply="caller")), ValueError, "no piece"),
    (lambda: Rules.parse("widht = 3"), ValueError, "line 1"),
    (lambda: Replay("tetris-replay 1\n5 jump"), ValueError, "line 2"),
    (lambda: ButtonsEnv(rewards="score"), TypeError, "rewards"),
    (lambda: ButtonsEnv(buttons="left"), TypeError, "list"),
    (lambda: ButtonsEnv(rules=NO_GARBAGE, reward="attack"), ValueError, "no garbage"),
    (lambda: ButtonsEnv(gravity=2, step_ms=50), ValueError, "not both"),
    (lambda: ButtonsEnv(garbage=2), ValueError, "chance"),
    (lambda: ButtonsEnv().step(0), gym.error.ResetNeeded, "reset"),
    (lambda: PlacementsEnv(afterstates="board"), ValueError, "did you mean `boards`"),
    (lambda: PlacementsEnv(num_actions=40), ValueError, "num_actions must be 80 to"),
    (lambda: te.ButtonsVectorEnv(2, threads=0), ValueError, "threads"),
]


@pytest.mark.parametrize(("mistake", "kind", "cause"), MISTAKES)
def test_an_error_names_its_cause(mistake: Callable[[], object], kind: Any, cause: str) -> None:
    with pytest.raises(kind, match=cause):
        mistake()


NUMBERS = [0, 1, 2, 3, 4, 9, 15, 39, 40, 80, 255, 256, -1, 2**31, 2**63, 2**64, np.uint8(3)]
WORDS = [*te.BUTTONS, *te.MODES, *te.PRESETS, *"ITOZé\0\ud800", "", "IOTSZJL" * 9, "v115@", "."]
WORDS += ["caller", "nothing", "full", "mini", "boards", "features", "attack", "ansi", "rgb_array"]
WORDS += ["SameStep", "Disabled", "###.######/" * 20, "width = 4\nheight = 4", "tetris-replay 2"]
OTHERS = [None, True, False, 0.5, float("nan"), b"T", Path("none"), object(), [], {}, [0], (1, 255)]
OTHERS += [[(255, 0)] * 8, [(1, 1)] * 9, ["left", "none"], [[]], [None], {"reset_mask": [True]}]
OTHERS += [np.zeros(shape) for shape in [(), (0, 10), (41, 10), (4, 300), (1, 1, 1)]]
OTHERS += [np.eye(40, 10, -3), np.arange(4)[::2], np.array([2**64 - 1], np.uint64)]
OFTEN = ["reset", "placements", *["step", "place", "tap"] * 8]
COSTLY = ["ms", "num_envs", "threads"]
CLASSES = [Game, Game, Rules, Placement, Bot, Replay, ButtonsEnv, PlacementsEnv]
CLASSES += [te.ButtonsVectorEnv, te.PlacementsVectorEnv]


class Fuzzer:
    """Calls anything with anything, and keeps what comes back to use again."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        # The latest of each class.
        self.made: dict[type, Any] = {}
        # The arguments that each parameter has taken, which get a call past its first checks.
        self.taken: dict[str, list[Any]] = {"actions": [[0], [3], [4, 4]], "action": [0, 3]}
        self.worked: set[str] = set()

    def argument(self, name: str) -> Any:
        pools = [NUMBERS, WORDS, OTHERS, list(self.made.values()), *[self.taken.get(name)] * 3]
        return self.random.choice(self.random.choice([pool for pool in pools if pool]))

    def call(self, function: Callable[..., Any]) -> None:
        names = []
        for name, parameter in inspect.signature(function).parameters.items():
            if parameter.kind is parameter.VAR_KEYWORD:
                keywords = sorted(VectorOptions.__optional_keys__)
                names += self.random.sample(keywords, self.random.randrange(3))
            elif parameter.default is parameter.empty or self.random.random() < 0.2:
                names.append(name)
        arguments = {name: self.argument(name) for name in names}
        # These would only make the test slow.
        if any(type(arguments.get(name)) is int and 9 < arguments[name] < 999 for name in COSTLY):
            return
        with contextlib.suppress(Exception):
            result = function(**arguments)
            self.worked.add(function.__qualname__)
            for name, value in arguments.items():
                self.taken.setdefault(name, []).append(value)
            for each in result[-2:] if isinstance(result, list) else [result]:
                if type(each) in CLASSES:
                    self.made[type(each)] = each
            if hasattr(result, "reset") and self.random.random() < 0.8:
                result.reset(seed=0)

    def use(self, thing: Any) -> None:
        names = [name for name in dir(thing) if name[0] != "_"]
        name = self.random.choice(names + [name for name in OFTEN if name in names])
        if isinstance(thing, Game):
            self.taken["placement"] = thing.placements()
        member = None
        with contextlib.suppress(Exception):
            member = getattr(thing, name)
            str(thing), repr(thing)
        if inspect.isroutine(member):
            self.call(member)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("seed", range(int(os.environ.get("FUZZ_RUNS", "2"))))
def test_no_arguments_panic(seed: int, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    fuzzer = Fuzzer(seed)
    for _ in range(300):
        fuzzer.call(fuzzer.random.choice(CLASSES))
        for thing in [*fuzzer.made.values()] * 2:
            fuzzer.use(thing)
    assert fuzzer.worked >= {"Game.place", "Game.tap", "SingleEnv.step", "NativeVectorEnv.step"}


def test_no_damage_to_a_pickle_panics() -> None:
    game = Game(seed=1, timed=True, garbage=[(2, 3)])
    game.advance(30_000)
    restore, ((text, has_history, saved),) = game.__reduce__()
    refused = 0
    for at in range(len(saved)):
        damaged = saved[:at] + bytes([saved[at] ^ 0x81]) + saved[at + 1 :]
        try:
            te.draw(restore((text, has_history, damaged)))
        except ValueError:
            refused += 1
    assert refused > 0


def test_an_array_that_was_tampered_with_is_refused() -> None:
    envs = te.PlacementsVectorEnv(2, afterstates="boards", copy=False)
    boards = envs.reset()[0]["boards"]
    boards.flags.writeable = False
    with pytest.raises(TypeError, match="writeable"):
        envs.step([0, 0])
    boards.flags.writeable = True
    boards.resize(3, refcheck=False)
    with pytest.raises(ValueError, match="resized"):
        envs.step([0, 0])
