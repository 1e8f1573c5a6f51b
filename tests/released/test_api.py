"""What the last release made public stays, unless the changelog tells its users what to do."""

import functools
import io
import re
import subprocess
import tarfile
from pathlib import Path

import griffe
import pytest

import rummykit as rk
from rummykit import extend
from tests.released.measures import RELEASE

ROOT = Path(__file__).parents[2]
COMMIT = "f9b4b88"


@functools.cache
def load(source):
    return griffe.load("rummykit", search_paths=[source], resolve_aliases=True)


def is_public(base):
    """Say whether users can name a class. One of a private module's is public only if exported."""
    module, _, name = str(base).rpartition(".")
    return name in {*rk.__all__, *extend.__all__} if "._" in module else not name.startswith("_")


def path_of(base):
    return getattr(base, "canonical_path", str(base))


def matters(found):
    if found.kind is griffe.BreakageKind.CLASS_REMOVED_BASE:
        lost = {*map(path_of, found.old_value)} - {*map(path_of, found.new_value)}
        return any(map(is_public, lost))
    if found.obj.name.startswith("__attrs_"):
        return False
    if found.obj.name == "__init__" and not is_public(found.obj.parent.name):
        return False
    # That compares source text, such as option(10). test_play.py pins the values themselves.
    return found.kind is not griffe.BreakageKind.ATTRIBUTE_CHANGED_VALUE


def name_of(found):
    is_argument = isinstance(found.old_value, griffe.Parameter) and found.old_value.name != "self"
    return found.old_value.name if is_argument else found.obj.name


def announced(changelog):
    """Return the names that the changelog has in backticks since the release, but for new ones."""
    since, _ = changelog.split(f"\n## {RELEASE}\n")
    notices = re.sub(r"(?ms)^### Added$.*?(?=^##|\Z)", "", since)
    return {name for code in notices.split("`")[1::2] for name in re.findall(r"\w+", code)}


def breaks(old, new, changelog):
    allowed = announced(changelog)
    return [
        re.sub(r"\x1b\[[0-9;]*m", "", found.explain())
        for found in griffe.find_breaking_changes(load(old), load(new))
        if matters(found) and name_of(found) not in allowed
    ]


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="The release is read from git's history.")
def test_nothing_that_was_released_is_broken_unannounced(tmp_path):
    archive = subprocess.check_output(["git", "archive", COMMIT, "src"], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(tmp_path, filter="data")
    changelog = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
    assert breaks(tmp_path / "src", ROOT / "src", changelog) == []


LIBRARY = """
class _Hooks: ...
class Record: ...
class Match(_Hooks, Record):
    def undo(self): ...
def shuffled(seed=None): ...
"""


@pytest.mark.parametrize(
    ("before", "after", "notes", "is_break"),
    [
        ("undo", "take_back", "", True),
        ("undo", "take_back", "### Upgrading\n- Write `take_back` for `match.undo()`.", False),
        ("undo", "take_back", "### Added\n- A faster `undo`.", True),
        ("undo", "take_back", "### Upgrading\n- You may undo a `Match`.", True),
        ("seed=None", "", "### Upgrading\n- `shuffled` is quicker.", True),
        ("seed=None", "", "### Upgrading\n- Leave out `shuffled(seed=)`.", False),
        ("(_Hooks, Record)", "(Record)", "", False),
        ("(_Hooks, Record)", "(_Hooks)", "", True),
    ],
)
def test_what_counts_as_a_break(before, after, notes, is_break, tmp_path):
    for folder, source in ("old", LIBRARY), ("new", LIBRARY.replace(before, after)):
        (tmp_path / folder / "rummykit").mkdir(parents=True)
        (tmp_path / folder / "rummykit" / "__init__.py").write_text(source, encoding="utf-8")
    changelog = f"## Next\n{notes}\n## {RELEASE}\n- Added `undo` and `seed`.\n"
    assert bool(breaks(tmp_path / "old", tmp_path / "new", changelog)) is is_break
