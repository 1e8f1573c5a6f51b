import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

EXAMPLES = Path(__file__).parents[2] / "examples"
NOTEBOOKS = ["analysing_a_hand", "odds_of_the_deal"]


def read(name):
    return nbformat.read(EXAMPLES / f"{name}.ipynb", as_version=4)


def run(name):
    """Run a notebook, and return what the last line of each cell showed, by the cell's id."""
    notebook = NotebookClient(read(name), timeout=120).execute()
    shown = {}
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            assert output.get("name") != "stderr", output.text
            shown[cell.id] = output.get("data") or {"text/plain": output.text}
    return shown


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_notebook_is_valid(name):
    nbformat.validate(read(name))


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_notebook_is_stored_as_run_from_the_top(name):
    cells = [cell for cell in read(name).cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    kinds = {output.get("name", output.output_type) for cell in cells for output in cell.outputs}
    assert "execute_result" in kinds
    assert not kinds & {"error", "stderr"}


@pytest.mark.integration
def test_analysing_a_hand_advises_reads_and_reviews():
    shown = run("analysing_a_hand")
    assert "Deadwood 14" in shown["hand"]["image/svg+xml"]
    assert shown["discards"]["text/plain"].splitlines()[1].split() == ["0", "Kc", "4", "True"]
    assert "9 hidden" in shown["view"]["image/svg+xml"]
    advice = shown["advice"]["text/html"]
    assert advice.index("Plays on, though you could knock with 4") < advice.index("Knocks with 4")
    assert shown["endgame"]["text/plain"].splitlines()[1].split()[:3] == ["0", "knock", "Kc"]
    assert shown["reading"]["text/html"].count("<tr") == 1 + 4
    assert "seat 0 wins" in shown["showdown"]["image/svg+xml"]
    assert re.search("inaccuracy|mistake|blunder", shown["review"]["text/html"])
    assert shown["replay"]["text/html"].startswith("<iframe")
    stored = {cell.id: cell.get("outputs") for cell in read("analysing_a_hand").cells}
    for name in "advice", "reading", "review":
        assert stored[name][0].data["text/html"] == shown[name]["text/html"]


@pytest.mark.integration
def test_the_odds_of_the_deal_agree_with_counting():
    shown = run("odds_of_the_deal")
    # Of the 15,820,024,220 hands of ten cards, inclusion and exclusion over the ranks finds 24.09%
    # with three or four of some rank.
    exact, sampled = (line.split()[1] for line in shown["sets"]["text/plain"].splitlines())
    assert exact == "24.09%"
    assert float(sampled.removesuffix("%")) == pytest.approx(24.09, abs=0.5)
    assert "A hand of 10 cards" in shown["best"]["image/svg+xml"]
    assert "Boat House Rum" in shown["games"]["text/html"]
    stored = {cell.id: cell.get("outputs") for cell in read("odds_of_the_deal").cells}
    assert stored["sets"][0].text == shown["sets"]["text/plain"]
    assert stored["best"][0].data == shown["best"]
