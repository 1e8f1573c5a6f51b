import json

import pytest

HAND = "As 2s 3s 7c 7d 7h 9d 10d Jd 4h"


def test_a_hand_is_shown_as_melds_and_a_count(run):
    expected = (0, "[7♣ 7♦ 7♥] [9♦ 10♦ J♦] [A♠ 2♠ 3♠]  4♥  (deadwood 4)\n", "")
    assert run("solve", *HAND.split()) == run("solve", HAND.replace(" ", ", ")) == expected


def test_with_a_card_too_many_the_discards_are_ranked(run):
    lines = [line.split(maxsplit=2) for line in run("solve", HAND, "Kc").out.splitlines()]
    assert lines[3:6] == [
        ["K♣", "4", "can end the hand"],
        ["4♥", "10", "can end the hand"],
        ["3♠", "17"],
    ]
    assert "can end" not in run("solve", HAND, "Kc", "--game=gin.oklahoma").out


def test_json_is_one_object_under_the_games_own_rules(run):
    found = json.loads(run("solve", "--json", "--game=boat house rum", "Kc Ac 2c Ah").out)
    assert (found["deadwood"], found["unmatched"], found["discards"]) == (11, ["Ah"], [])
    assert found["melds"] == [["Kc", "Ac", "2c"]]
    best = json.loads(run("solve", "--json", HAND, "Kc").out)["discards"][0]
    assert best == {"card": "Kc", "deadwood": 4, "can_finish": True}


def test_the_cut_card_says_what_is_wild(run):
    def solved(cards, *options):
        return run("solve", "--game=indian rummy", "--cut=5d", cards, *options).out

    assert json.loads(solved("4h 5h 6h 9c Tc 5s Kc Kd Jk 2c 2d 7s 7s", "--json"))["deadwood"] == 18
    assert "(deadwood 76; lacks another run)" in solved("As 2s 3s Kc Kd Ks 9c 9d 9h 4d 4c 4h 7c")
    ranked = solved("As 2s 3s 7h 8h Jk Kc Kd Ks 9c 9d 5h 9s Qh").splitlines()[3]
    assert ranked.split(maxsplit=2) == ["Q♥", "0", "can end the hand"]


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["11h"], "'11h' is not a card"),
        (["7h", "7h", "8h"], "7♥"),
        ([" "], "Give the cards"),
        (["7h", "--cut=5d"], "Gin Rummy has no cut card"),
        (["7h", "--game=indian rummy"], "give --cut CARD"),
        (["7h", "--game=whist"], "--game: 'whist' is not a game"),
        (["7h", "--game=gin, players=3"], "'players' is no option"),
        (["\x1b[2J"], "not a card"),
    ],
)
def test_bad_input_gets_one_line(run, arguments, says):
    done = run("solve", *arguments)
    assert (done.status, done.out, says in done.err) == (1, "", True)
    assert done.err.removesuffix("\n").isprintable()
