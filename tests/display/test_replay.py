import html
import itertools
import pickle
import re
from typing import ClassVar

import attrs
import pytest

import rummykit as rk
from more_rummy import QueenCityRum
from rummykit._match.match import history_of, match_at
from rummykit._scoring.ledger import Ledger
from rummykit.bots import greedy_bot, play, random_bot
from rummykit.display import replay, svg
from tests.display.cases import AWKWARD_NAMES, GAMES, after, graded, one_hand, slides_of
from tests.support import JUNK_73, NINE_MELDED, stacked


def swapped(cards, changes):
    return [changes.get(card, card) for card in cards]


def first_deck(match):
    """Rebuild the deck from the deal: round the table, one to the pile, and the stock."""
    state = match.history[0].state
    return [
        *(card for cards in zip(*filter(None, state.hands), strict=True) for card in cards),
        *state.pile,
        *state.stock,
    ]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seat", [0, 1, rk.SPECTATOR])
def test_a_seats_page_is_the_same_whatever_the_seed_and_the_cards_it_did_not_see(game, seat):
    match = one_hand(game)
    moves = [step.move for step in match.history[:-1]][:24]
    deck = first_deck(match)
    real = after(rk.Match.start(match.rules, deck=deck, seed=1), *moves)
    unseen = list(real.view(seat).unseen)
    other_deck = swapped(deck, dict(zip(unseen, unseen[1:] + unseen[:1], strict=True)))
    other = after(rk.Match.start(match.rules, deck=other_deck, seed=2), *moves)
    assert replay(real.resign(1), seat=seat) == replay(other.resign(1), seat=seat)
    assert real.state != other.state


def test_a_seats_page_does_not_tell_when_the_cards_shown_at_the_end_were_drawn():
    def played(dealt, drawn):
        hands = ["As 2s 3s 7c 7d 7h 9d Td Jd Kc", f"Qd 5c 5d 5h 2h 3h 8s 9s Ts {dealt}"]
        deck = [card for pair in zip(*map(str.split, hands), strict=True) for card in pair]
        deck += ["2c", "Kd", drawn, "4h"]
        start = rk.Match.start(rk.Gin(), deck=[*deck, *rk.Hand(rk.DECK) - deck])
        return after(start, "draw", "discard Kd", "draw", "discard Qd", "draw", "knock Kc")

    one, other = played("6c", "Js"), played("Js", "6c")
    assert replay(one, seat=0) == replay(other, seat=0)
    assert replay(one, seat=1) != replay(other, seat=1)


@pytest.mark.parametrize("game", ["boat house, six", "boat house, big hands"])
def test_a_page_grows_by_less_than_250_bytes_a_move(game):
    match = one_hand(game)
    assert len(replay(match)) - len(replay(match.before(0))) < 250 * match.move_count


def told(match):
    """Return each step's place, its sentence and the scores on its table."""
    return [
        (*map("".join, step[:2]), re.findall(r">score (\d+)<", "".join(step.wide)))
        for step in slides_of(match, rk.SPECTATOR)
    ]


def test_hollywood_shows_each_games_score_in_a_replay_and_a_view_and_never_their_sum():
    match = play(rk.Gin(hollywood=True, target=1000), [greedy_bot, random_bot], seed=1, hands=2)
    first, second = (outcome.points[0] for outcome in match.outcomes)
    shown = [re.findall(">by game: (.*?)<", "".join(step.wide)) for step in slides_of(match, 0)]
    after_both = [f"{first + second}, {second}, 0", "0, 0, 0"]
    assert [scores for scores, _ in itertools.groupby(shown)] == [
        ["0, 0, 0", "0, 0, 0"],
        [f"{first}, 0, 0", "0, 0, 0"],
        after_both,
        [],
    ]
    assert re.findall(">(?:by game:|score|total) (.*?)<", svg(match.view(1))) == after_both


def read(markup):
    return html.unescape(re.sub("<[^>]*>", "", "".join(markup)))


def test_a_hollywood_hand_says_which_games_it_goes_into():
    match = play(rk.Gin(hollywood=True, target=1000), [greedy_bot, random_bot], seed=1, hands=2)
    said = re.findall(r"goes into (.*?)\.", read(read(s.more) for s in slides_of(match)))
    assert said == ["game 1", "games 1 and 2"]


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        (rk.Gin(), "Gin Rummy: played to 100 points."),
        (
            rk.Gin.oklahoma(hollywood=True),
            "Gin Rummy: Oklahoma, Hollywood (three games at once), played to 150 points.",
        ),
        (rk.Gin(gin_bonus=20, hands_to_play=7), "hands to play 7. gin_bonus=20"),
        (rk.StraightGin(hands_to_win=2), "Straight Gin: hands to win 2."),
        (rk.BoatHouseRum(target=None), "Boat House Rum: no target."),
        (QueenCityRum(turnovers=2), "Queen City Rum: played to 100 points. turnovers=2"),
    ],
)
def test_the_deal_and_the_score_sheet_say_what_rules_are_played(rules, said):
    deal, sheet = slides_of(rk.Match.start(rules))
    assert said in read(deal.more)
    assert said in read(sheet.more)


@pytest.mark.parametrize(
    ("played", "best", "said"),
    [
        ("discard Kh", rk.Knock("Kh"), "Better was to end the hand with 'knock K♥'."),
        ("knock Kh", rk.Discard("Kh"), "'discard K♥', playing on rather than ending the hand."),
    ],
)
def test_a_better_move_says_whether_it_ends_the_hand(played, best, said):
    deck = stacked(f"{NINE_MELDED} 4h", JUNK_73, then="8h Kh")
    match = after(rk.Match.start(rk.Gin(), deck=deck), "draw", played)
    first, *_ = slides_of(match, review=[graded(match, 1, best=best)])
    assert said in read(first.lead)
    assert f"Better: {best.verb}" in read(first.lead)


def test_after_a_reshuffle_the_stock_is_face_down():
    match = play(rk.BoatHouseRum(players=6, reshuffle=True), [greedy_bot] * 6, seed=1, hands=1)
    step = next(
        n for n, step in enumerate(match.history) if not step.state.stock and step.move == rk.Draw()
    )
    *_, slide, _ = slides_of(match.before(step + 1), rk.SPECTATOR)
    known = {str(card) for cards in match.before(step + 1).state.known for card in cards}
    assert set(re.findall('href="#(\\w+)"', "".join(slide.wide))) == {"back", *known}


def test_a_seat_is_told_what_a_knocker_could_have_done_instead():
    match = one_hand("gin")
    *_, knock, _ = slides_of(match, 1 - match.state.outcome.knocker)
    assert "<b>Instead</b> Discard <span" in "".join(knock.more)


def test_a_resignation_is_a_step_of_its_own():
    assert told(rk.Match.start(rk.Gin(), scores=[3, 9]).apply("draw").resign(1))[2:] == [
        ("Hand 1, the resignation", "Seat 1 resigns.", ["3", "9"]),
        ("Score sheet", "Seat 0 wins the match.", []),
    ]
    tied = rk.Match.start(rk.BoatHouseRum(players=3)).resign(0)
    assert told(tied)[-1][1] == "The others tie for the lead, so nobody wins the match."


@attrs.frozen(kw_only=True)
class WonAtTheDeal(QueenCityRum):
    game_id: ClassVar[str] = "won_at_the_deal"

    def begin(self, draft):
        draft.turn_up()
        draft.finish()

    def score(self, state):
        shown = [rk.arrange(hand) for hand in state.hands]
        items = [rk.ScoreItem(0, "luck", 7)]
        return rk.Outcome(ending=rk.Ending.RUM, winner=0, arrangements=shown, items=items)


def test_a_hand_won_at_the_deal_is_replayed_with_its_result():
    match = rk.Match.start(WonAtTheDeal(), seed=1).next_hand()
    assert [scores for _, _, scores in told(match)] == [["7", "0"], ["14", "0"], []]
    assert "Seat 0 scores 7 (luck) = 7." in "".join(slides_of(match, 1)[0].more)
    assert replay(match).startswith("<!doctype html>")


def test_a_hand_that_an_old_record_left_out_of_its_scores_changes_none():
    start = rk.Match.start(WonAtTheDeal(), seed=1)
    record = history_of(start)
    uncounted = record._replace(current=record.current._replace(counted=False))
    match = match_at(uncounted, Ledger.start(start.rules, None)).next_hand()
    assert [scores for _, _, scores in told(match)] == [["0", "0"], ["7", "0"], []]


def test_the_page_is_ascii_whatever_the_names(tmp_path):
    page = replay(rk.Match.start(rk.BoatHouseRum(players=6)), names=AWKWARD_NAMES)
    (tmp_path / "replay.html").write_text(page, encoding="ascii")
    assert (tmp_path / "replay.html").read_text(encoding="utf-8") == page


def test_a_notebook_gets_the_page_in_a_sandbox_and_a_short_repr():
    page = pickle.loads(pickle.dumps(replay(rk.Match.start(rk.Gin()))))
    frame = page._repr_html_()
    assert 'sandbox="allow-scripts"' in frame
    assert html.unescape(re.search('srcdoc="([^"]*)"', frame)[1]) == page
    assert re.fullmatch(r"<replay: an HTML page of \d+ kB>", repr(page))


@pytest.mark.parametrize("seat", [None, True, False, -1, 2, "0", 0.0])
def test_anything_but_a_real_seat_is_refused(seat):
    with pytest.raises(rk.SetupError, match="seat"):
        replay(rk.Match.start(rk.Gin()), seat=seat)


def test_only_a_match_with_a_name_for_each_seat_is_replayed():
    with pytest.raises(rk.SetupError, match="match must be a Match"):
        replay(rk.GameState.deal(rk.Gin()))
    with pytest.raises(rk.SetupError, match="each of 2 seats, not 3"):
        replay(rk.Match.start(rk.Gin()), names=["Ann", "Bo", "Cy"])


TWO_TURNS = after(rk.Match.start(rk.Gin(), deck=rk.DECK), "draw", "discard Kc", "take")


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("blunder", "must be the rows of coach.review"),
        (graded(TWO_TURNS, 1, "awful"), "grades are good, inaccuracy, mistake, blunder"),
        (graded(TWO_TURNS, 1, loss="3"), "losses are numbers"),
        (graded(TWO_TURNS, 1, match_loss=float("nan")), "losses are numbers"),
        (graded(TWO_TURNS, -1), "of another match"),
        (graded(TWO_TURNS, 1, move=rk.Discard("Ac")), "of another match"),
        (graded(TWO_TURNS, 1, "good", best=rk.Discard("Ks")), "of another match"),
        (graded(one_hand("gin"), 5), "of another match"),
    ],
)
def test_a_review_that_is_not_of_this_match_is_refused(row, message):
    with pytest.raises(rk.SetupError, match=message):
        replay(TWO_TURNS, review=[row])


def test_a_review_names_cards_so_no_other_seats_page_may_have_it():
    review = [graded(TWO_TURNS, 1)]
    assert replay(TWO_TURNS, seat=0, review=review) != replay(TWO_TURNS, seat=0)
    for other in 1, rk.SPECTATOR:
        with pytest.raises(rk.SetupError, match="A review of seat 0 names that seat's cards"):
            replay(TWO_TURNS, seat=other, review=review)


def test_a_seat_that_has_had_no_choice_is_not_told_that_it_made_no_mistakes():
    def is_praised(match, seat):
        first, *_ = slides_of(match, seat, review=[])
        return "no mistakes" in "".join(first.lead)

    dealt = rk.Match.start(rk.Gin())
    assert not is_praised(dealt, ...)
    assert [is_praised(dealt.apply("draw"), seat) for seat in (0, 1)] == [True, False]
