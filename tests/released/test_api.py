"""Whatever a release made public stays: names may be added, but none removed or changed."""

import functools
import io
import re
import shutil
import subprocess
import tarfile
from pathlib import Path

import griffe
import pytest

ROOT = Path(__file__).parents[2]
RELEASES = {"0.1.0": "425159b", "0.2.0": "86b382f"}

pytestmark = pytest.mark.skipif(
    not (ROOT / ".git").exists(), reason="The released source is read from git's history."
)


@functools.cache
def load(source):
    return griffe.load("rummykit", search_paths=[source], resolve_aliases=True)


def breaks(commit, source, scratch):
    archive = subprocess.check_output(["git", "archive", commit, "src"], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(scratch, filter="data")
    return [
        re.sub(r"\x1b\[[0-9;]*m", "", found.explain())
        for found in griffe.find_breaking_changes(load(scratch / "src"), load(source))
        # That compares source text, such as option(10). test_play.py pins the values themselves.
        if found.kind is not griffe.BreakageKind.ATTRIBUTE_CHANGED_VALUE
    ]


@pytest.mark.parametrize("version", RELEASES)
def test_nothing_that_was_released_is_broken(version, tmp_path):
    assert breaks(RELEASES[version], ROOT / "src", tmp_path) == []


def test_a_renamed_method_and_a_renamed_argument_are_breaks(tmp_path):
    changed = shutil.copytree(ROOT / "src", tmp_path / "changed")
    for path in changed.rglob("*.py"):
        text = path.read_text(encoding="utf-8").replace("def undo(", "def take_back(")
        path.write_text(text.replace("def shuffled(seed", "def shuffled(key"), encoding="utf-8")
    found = "\n".join(breaks(RELEASES["0.1.0"], changed, tmp_path))
    assert ("Match.undo" in found, "shuffled(seed)" in found) == (True, True)
