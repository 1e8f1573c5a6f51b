import tomllib
from pathlib import Path

PROJECT = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8"))


def test_only_the_benchmarks_require_open_spiel():
    # It has no wheel for the newest Python, and a release waits for the tests on every Python.
    groups = PROJECT["dependency-groups"]
    assert [name for name in groups if "open-spiel" in str(groups[name])] == ["bench"]
