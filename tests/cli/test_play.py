import re
from pathlib import Path

import pytest

import rummykit as rk
from tests.support import stacked

START = rk.Match.start(rk.Gin(), seed=1)


def saved(name="m.json"):
    return rk.from_json(Path(name).read_text(encoding="utf-8"), rk.Match)


def hints(capsys, heard):
    """Ask for a hint at each prompt, and play it."""
    while True:
        yield "hint"
        heard.append(capsys.readouterr().out)
        yield re.findall(r"Try: (.*)", heard[-1])[-1].upper()


@pytest.mark.parametrize(
    "game", ["gin, target=1, hand_size=7, showdown=manual", "straight gin, target=1, hand_size=3"]
)
def test_a_person_who_follows_the_hints_finishes_a_match(run, capsys, game):
    heard = []
    done = run("play", "--game", game, "--seed=1", "--save=m.json", typed=hints(capsys, heard))
    match = saved()
    assert (done.status, done.err, match.is_over) == (0, "", True)
    assert ("You win the match!" if match.winner == 0 else "Bot wins the match.") in done.out
    assert f"+{match.scores[match.winner]} = " in done.out
    assert not re.search(r"Bot draws \S+[♣♦♥♠]", "".join(heard))
    assert "finished match" in run("play", "--save=m.json").err


def test_short_forms_are_the_moves_that_they_start(run):
    run(
        "play", "--seed=1", "--save=m.json", typed=["D", "ks", "t", "d 9s", "dr", "two of diamonds"]
    )
    mine = [str(step.move) for step in saved().history if step.seat == 0]
    assert mine == ["draw", "discard Ks", "take", "discard 9s", "draw", "discard 2d"]


def test_a_knock_alone_throws_the_card_that_leaves_least(run):
    deck = stacked("As 2s 3s 7c 7d 7h 9d Td Jd 4h", "Kc Kd Qh 5c 4d 2h 9c 8s 6h Js", then="Qc 8c")
    match = rk.Match.start(rk.Gin(), deck=deck)
    Path("m.json").write_text(rk.to_json(match))
    said = run("play", "--save=m.json", typed=["d", "k"]).out
    assert "[7♣ 7♦ 7♥] [9♦ 10♦ J♦] [A♠ 2♠ 3♠]  4♥ 8♣  (deadwood 12)" in said
    assert "You play knock 8♣.\n\nYou win the hand (knock)." in said
    assert f"Score: You {saved().scores[0]}, Bot 0\n\nHand 2. Dealer: You." in said


def test_a_layoff_needs_no_meld_if_it_fits_only_one(run):
    deck = stacked(
        "Qd 5c 5d 5h 2h 3h 8s 9s Ts 6c", "As 2s 3s 7c 7d 7h 9d Td Jd 4h", then="Qc Kc Kh"
    )
    match = rk.Match.start(rk.Gin(showdown="manual"), deck=deck)
    melds = "meld As 2s 3s", "meld 7c 7d 7h", "meld 9d Td Jd"
    for move in "draw", "discard Kc", "draw", "knock Kh", *melds, "done":
        match = match.apply(move)
    Path("m.json").write_text(rk.to_json(match))
    said = run("play", "--save=m.json", typed=["meld", "l 6c", "l qd", "m 8s", "d"]).out
    assert "Table  [" in said
    mine = [str(step.move) for step in saved().history[8:11]]
    assert mine == ["layoff Qd on 9d Td Jd", "meld 8s 9s Ts", "done"]


def test_undo_goes_back_to_the_players_last_move_and_the_bot_answers_as_before(run):
    typed = ["undo", "d", "ks", "u", "ks", "undo", "undo"]
    said = run("play", "--seed=1", "--level=1", "--save=m.json", typed=typed).out
    first, again = re.findall(r"^Bot .*", said, re.MULTILINE)
    assert (first, saved()) == (again, START)
    assert ("Taken back: discard K♠" in said, "nothing to undo" in said) == (True, True)


def test_a_slip_is_explained_and_help_lists_the_moves(run):
    said = run("play", "--seed=1", typed=["drwa", "help", "draw", "t", "discard 1h"]).out
    assert "You have your card for this turn" in said
    for words in "'drwa' is not a move", "You may now: draw, take.", "an ace is A":
        assert words in said


@pytest.mark.parametrize("stop", ["quit", " Exit ", KeyboardInterrupt, None])
@pytest.mark.parametrize("name", ["m.json", "m.txt"])
def test_stopping_shows_no_hidden_card_and_loses_nothing(run, stop, name):
    done, drawn = run("play", "--seed=1", "--save", name, typed=["draw", stop]), START.apply("draw")
    assert (done.status, done.err) == (0, "")
    assert set(re.findall(r"\w+[♣♦♥♠]", done.out)) == {
        card.label for card in drawn.state.hand + drawn.state.pile
    }
    if name == "m.json":
        assert saved() == drawn
    else:
        notes = rk.Transcript.from_text(Path(name).read_text(encoding="utf-8"))
        assert notes == drawn.transcript(0, names=["You", "Bot"])
    assert [path.name for path in Path().iterdir()] == [name]


def test_a_saved_match_goes_on_where_it_stopped(run):
    said = run("play", "--seed=1", "--level=2", "--save=my game.json", typed=["draw"]).out
    assert "To go on: rummykit play --level 2 --save " in said
    run("play", "--save=my game.json", typed=["ks"])
    assert saved("my game.json").before(2) == START.apply("draw").apply("discard Ks")


@pytest.mark.parametrize(
    ("text", "options", "says"),
    [
        ("my novel", [], "m.json: it already exists"),
        ('{"my": "data"}', [], "m.json: "),
        (rk.to_json(START), ["--seed=2"], "m.json: it already holds another match"),
        (rk.to_json(START), ["--game=straight gin"], "m.json: it already holds another match"),
    ],
    ids=["text", "json", "seed", "game"],
)
def test_another_file_is_never_overwritten(run, text, options, says):
    Path("m.json").write_text(text)
    done = run("play", "--save=m.json", *options, typed=["draw"])
    assert (done.status, done.out, Path("m.json").read_text()) == (1, "", text)
    assert done.err.startswith(says)


def test_a_file_that_changes_during_the_game_is_left_alone(run):
    def typed():
        Path("m.json").write_text("my novel")
        yield "draw"

    done = run("play", "--save=m.json", typed=typed())
    assert (done.status, Path("m.json").read_text()) == (1, "my novel")
    assert "something else has changed this file" in done.err


@pytest.mark.parametrize(("name", "says"), [("no/m.json", "No such"), (".", "not an ordinary")])
def test_a_file_that_cannot_be_written_is_refused_before_the_deal(run, name, says):
    done = run("play", "--save", name)
    assert (done.status, done.out, says in done.err) == (1, "", True)


def test_indian_rummy_is_played_with_a_simple_bots_hints_and_saved_whole(run):
    options = "play", "--game=indian rummy", "--seed=1", "--save=m.json"
    done = run(*options, typed=["hint", "d", "undo", "drop"])
    assert (done.status, done.err, saved().scores) == (0, "", (-20, 20))
    for words in "is wild", "Try: ", "Taken back: draw", "Bot wins the hand (drop)", "You: -20":
        assert words in done.out
    assert "review" not in done.out


@pytest.mark.parametrize(
    "arguments",
    [
        ["play", "--game=indian rummy", "--level=5"],
        ["follow", "--game=indian"],
        ["review", "m.json"],
    ],
)
def test_what_needs_the_coach_refuses_indian_rummy_at_once(run, arguments):
    Path("m.json").write_text(rk.to_json(rk.Match.start(rk.IndianRummy())))
    done = run(*arguments)
    assert (done.status, done.out, "cannot serve Indian Rummy" in done.err) == (1, "", True)
