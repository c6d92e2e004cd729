"""The package as it is installed, its manual and its example."""

import doctest
import importlib.metadata
import importlib.resources
import inspect
import subprocess
import sys
from pathlib import Path

import pytest

import tetris_engine


def test_the_wheel_is_typed_and_for_every_python_from_3_10() -> None:
    assert "Tag: cp310-abi3-" in importlib.metadata.distribution("tetris-engine").read_text("WHEEL")
    for name in ("py.typed", "_native.pyi"):
        assert (importlib.resources.files(tetris_engine) / name).is_file()


def test_the_wheel_has_the_repositorys_licences(repository: Path) -> None:
    wheel = importlib.metadata.distribution("tetris-engine")
    for name in ("LICENSE-APACHE", "LICENSE-MIT"):
        assert wheel.read_text(f"licenses/{name}") == (repository / name).read_text()


def test_all_that_is_compiled_has_a_docstring() -> None:
    for name, kind in inspect.getmembers(tetris_engine._native, inspect.isclass):
        assert kind.__doc__, name
        for member in (member for member in vars(kind) if member[0] != "_"):
            assert getattr(kind, member).__doc__, f"{name}.{member}"


def test_the_manuals_examples_run(
    repository: Path, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.chdir(tmp_path)
    manual = doctest.testfile(str(repository / "docs/python.md"), module_relative=False)
    for results in (manual, doctest.testmod(tetris_engine)):
        assert results.attempted > 0
        assert results.failed == 0


def test_the_example_learns_to_clear_ten_thousand_lines(repository: Path, tmp_path: Path) -> None:
    example = repository / "crates/tetris-python/examples/cross_entropy.py"
    said = subprocess.check_output([sys.executable, example], cwd=tmp_path, text=True)
    assert "10 of 10 games reached 10,000 lines" in said
    assert tetris_engine.Replay.load(tmp_path / "cross-entropy.replay").play().lines >= 10_000
