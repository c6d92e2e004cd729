"""What several tests need."""

import json
import os
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

from tetris_engine import Replay


@pytest.fixture
def repository() -> Path:
    return Path(__file__).parents[3]


@pytest.fixture
def in_the_terminal(repository: Path, tmp_path: Path) -> Callable[[Replay], dict[str, Any]]:
    """How the terminal game says that a replay ends. `TETRIS` is its path, if not cargo's."""

    def play(replay: Replay) -> dict[str, Any]:
        replay.save(tmp_path / "game.replay")
        program = os.environ.get("TETRIS", repository / "target/debug/tetris")
        command = [program, "replay", tmp_path / "game.replay", "--json"]
        return json.loads(subprocess.check_output(command, env={"TETRIS_HOME": str(tmp_path)}))

    return play
