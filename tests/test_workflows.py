import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))


def test_only_the_benchmarks_require_open_spiel():
    # It has no wheel for the newest Python, and a release waits for the tests on every Python.
    groups = PROJECT["dependency-groups"]
    assert [name for name in groups if "open-spiel" in str(groups[name])] == ["bench"]


def versions(name):
    lines = (ROOT / ".ci" / name).read_text(encoding="utf-8").splitlines()
    return [Requirement(line) for line in lines]


def requirements():
    project = PROJECT["project"]
    groups = *PROJECT["dependency-groups"].values(), *project["optional-dependencies"].values()
    needs = chain(project["dependencies"], PROJECT["build-system"]["requires"], *groups)
    return [Requirement(need) for need in needs]


def test_every_requirement_is_pinned_to_a_version_that_it_allows():
    pinned = {pin.name: str(pin.specifier).removeprefix("==") for pin in versions("versions.txt")}
    for need in requirements():
        is_met = need.name in pinned and pinned[need.name] in need.specifier
        assert is_met, f"Run nox -s pin, for {need}."


@pytest.mark.parametrize("name", ["attrs", "cattrs", "numpy", "gymnasium", "pydantic", "fastapi"])
def test_the_oldest_list_has_the_oldest_version_that_is_declared(name):
    [[pin]] = [pin.specifier for pin in versions("oldest.txt") if pin.name == name]
    floors = {floor for need in requirements() if need.name == name for floor in need.specifier}
    assert {Version(floor.version) for floor in floors} == {Version(pin.version)}


@pytest.mark.no_cover
def test_a_long_test_is_not_traced_in_a_worker_or_in_its_threads():
    with ThreadPoolExecutor() as pool:
        assert (sys.gettrace(), pool.submit(sys.gettrace).result()) == (None, None)
