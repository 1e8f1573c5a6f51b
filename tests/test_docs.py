"""The manual's examples are run by Sphinx. These tests hold its lists to the code."""

import doctest
import importlib
import inspect
import re
from pathlib import Path

import attrs
import pytest

import rummykit as rk
from tests.support import position
from tests.test_public_api import MODULES

ROOT = Path(__file__).parents[1]
PAGES = {
    rk.Gin(): "gin",
    rk.StraightGin(): "straight-gin",
    rk.BoatHouseRum(): "boat-house-rum",
    rk.IndianRummy(): "indian-rummy",
}


def read(pattern):
    return "\n".join(path.read_text(encoding="utf-8") for path in sorted(ROOT.glob(pattern)))


def test_the_readme_example_runs():
    result = doctest.testfile(str(ROOT / "README.md"), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 3) == (0, True)


def test_every_rule_id_is_an_anchor_on_a_rules_page():
    anchors = re.findall(r"^```\{rule\} (\S+)$", read("docs/games/*.md"), re.MULTILINE)
    in_source = re.findall(
        r'"((?:play|match|gin|straight|boathouse|indian)\.[a-z-]+)"', read("src/**/*.py")
    )
    games = [*PAGES, rk.Gin.modern(), rk.StraightGin(forced_knock_after=10)]
    in_rulebooks = {rule for rules in games for rule in rules.rulebook()}
    assert sorted(anchors) == sorted(set(in_source)) == sorted(in_rulebooks)


@pytest.mark.parametrize("rules", PAGES, ids=repr)
def test_every_option_is_in_its_games_table_with_its_default(rules):
    rows = re.findall(
        r"^\| `(\w+)` \| `([^`]+)` \|", read(f"docs/games/{PAGES[rules]}.md"), re.MULTILINE
    )
    assert {name: eval(default) for name, default in rows} == attrs.asdict(rules)


@pytest.mark.parametrize("module", MODULES)
def test_every_public_name_is_in_the_reference_with_an_example(module):
    entries = dict(
        re.findall(
            r"\.\. (?:auto\w+|data):: (\w+)(.*?)(?=\n\.\. |\Z)",
            read("docs/reference/*.md"),
            re.DOTALL,
        )
    )
    module = importlib.import_module(module)
    for name in module.__all__:
        assert ">>>" in entries[name] + (inspect.getdoc(getattr(module, name)) or ""), name


def test_the_notation_page_reads_as_it_says():
    page = read("docs/reference/notation.md")
    tables = page.partition("| Written with")[2]
    cards, refused, wilds, _, moves = re.split(r"are refused:|### [JF]|## Moves", tables)
    for row in re.findall(r"\| ([^|]+) \|$", cards, re.MULTILINE):
        assert all(rk.Hand(text) == rk.Hand("Th Jh As") for text in re.findall("`(.+?)`", row))
    for text in re.findall("`(.+?)`", "".join(re.findall(r"^\| `[^|]+", refused, re.MULTILINE))):
        with pytest.raises(rk.NotationError):
            rk.Hand(text)
    *read_as, (several, _) = re.findall(r"^\| (`[^|]+)\| (`.+?`)?", wilds, re.MULTILINE)
    for row in read_as:
        assert len({*map(rk.Meld, re.findall("`(.+?)`", "".join(row)))}) == 1
    for text in re.findall("`(.+?)`", several):
        with pytest.raises(rk.NotationError, match="more than one meld"):
            rk.Meld(text)
    seven_on_top = position(rk.Gin(), "? " * 10, pile="7h")
    gin_without_it = position(rk.Gin(), "As 2s 3s 4s 9c 9d 9h Jd Qd Kd 7h")
    rows = re.findall(r"^\| `([^`]+)` \| `([^`]+)` \|(.*)\|$", moves, re.MULTILINE)
    assert len(rows) == 12
    for text, code, others in rows:
        move = eval(code, vars(rk))
        state = seven_on_top if text == "take" else gin_without_it
        assert {state.parse_move(each) for each in [text, *re.findall("`(.+?)`", others)]} == {move}


@pytest.mark.parametrize("page", sorted(ROOT.glob("docs/**/*.md")), ids=lambda page: page.stem)
def test_a_page_imports_rk_before_it_shows_code_that_uses_it(page):
    text = page.read_text(encoding="utf-8")
    blocks = re.findall(r"^```(?:python|pycon|\{show\})\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    shown = "".join(block for block in blocks if ":hide-code:" not in block)
    assert "rk." not in shown.partition("import rummykit as rk")[0]
