import xml.etree.ElementTree as ET

import pytest
from IPython.lib.pretty import pretty

import rummykit as rk
from rummykit._hooks import Tabular
from rummykit.bots import greedy_bot, random_bot, simulate
from rummykit.display import html


def cells(table):
    return [[cell.text for cell in row] for row in ET.fromstring(table).iter("tr")]


def test_a_score_sheet_is_a_table_with_headed_rows_and_columns():
    table = rk.Match.start(rk.Gin(), scores=[40, 12]).score_sheet()._repr_html_()
    assert cells(table) == [
        ["Hand", "Seat 0", "Seat 1"],
        ["Carried in", "40", "12"],
        ["Total", "40", "12"],
        ["Payments", "0", "0"],
    ]
    scopes = [cell.get("scope") for cell in ET.fromstring(table).iter("th")]
    assert scopes == ["col"] * 3 + ["row"] * 3


def test_a_hollywood_pad_has_a_pair_of_columns_for_each_game_and_then_the_sums():
    pad = rk.Scorepad.start(rk.Gin(hollywood=True)).add(0, [3, 15]).add(0, [0, 14]).add(1, [9, 2])
    markup = f"<div>{html(pad, names=['Ann', 'Bo'])}</div>"
    assert cells(markup) == [
        [None, "Game 1", "Game 2", "Game 3"],
        ["Hand", "Ann", "Bo", "Ann", "Bo", "Ann", "Bo"],
        ["1. knock", "12", None, None, None, None, None],
        ["2. gin", "39", None, "39", None, None, None],
        ["3. knock", None, "7", None, None, None, None],
        ["Total", "51", "7", "39", "0", "0", "0"],
        ["Payments", "+44", "-44", "+39", "-39", "0", "0"],
        ["All games", "Ann", "Bo"],
        ["Total", "90", "7"],
        ["Payments", "+83", "-83"],
    ]
    assert [th.get("colspan") for th in ET.fromstring(markup).iter("th")][:4] == [*"222", None]
    assert pad._repr_html_() == html(pad.score_sheet())
    assert pretty(html(pad)) == str(pad)


def test_any_table_takes_names_wherever_its_messages_are():
    class Grid(Tabular):
        def _cells(self):
            return [["", "A"], [rk.Message("holder", "{seat} holds", seat=1), "12"]]

    assert cells(html(Grid(), names=["Ann", "Bo"])) == [[None, "A"], ["Bo holds", "12"]]


def test_a_bots_name_stays_text_in_a_report():
    def bot(view, rng):
        return greedy_bot(view, rng)

    bot.__name__ = "<b>Zoë & Bo</b>"
    table = html(simulate(rk.Gin(), [bot, random_bot], matches=2, seed=1, hands=1))
    assert cells(table)[1][0] == "<b>Zoë & Bo</b>: wins"
    assert table.isascii()


def test_only_the_totals_are_in_bold():
    rows = ET.fromstring(html(rk.Match.start(rk.Gin(), scores=[4, 0]).score_sheet())).iter("tr")
    bold = [row[0].text for row in [*rows][1:] if "font-weight:700" in row[1].get("style")]
    assert bold == ["Total"]


@pytest.mark.parametrize("value", [None, "a table", rk.Hand("4h"), rk.Match.start(rk.Gin())])
def test_anything_else_is_refused(value):
    with pytest.raises(rk.SetupError, match="html writes a ScoreSheet"):
        html(value)


def test_a_score_sheet_takes_names_as_text_and_a_report_takes_none():
    table = html(rk.Match.start(rk.Gin()).score_sheet(), names=["<b>Ann</b>", "Bo"])
    assert (">&lt;b&gt;Ann&lt;/b&gt;</th>" in table, ">Bo</th>" in table) == (True, True)
    report = simulate(rk.Gin(), [greedy_bot] * 2, matches=1, hands=1, seed=1)
    with pytest.raises(rk.SetupError, match="names is for a score sheet"):
        html(report, names=["Ann", "Bo"])
