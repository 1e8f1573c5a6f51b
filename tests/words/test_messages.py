import pickle
import random
import re
import string

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rummykit as rk
from rummykit.testing._wander import wander
from tests.games.test_gin import FOUR
from tests.properties.test_play import EVERY_MOVE
from tests.support import JUNK_73, any_scoring, position

TURN = rk.GameState.deal(rk.Gin()).why_illegal("draw", seat=1).message
SLIPS = ["11h", "1h", "7", "7x", "♥", "4h-7h", "7h 7h", "?", "7h8", "🃏", "7h 8h", "7h..9h"]


def blanks(template):
    return [name for _, name, _, _ in string.Formatter().parse(template) if name]


def bare(rules):
    return {c: " ".join(f"{{{n}}}" for n in blanks(t)) for c, t in rules.templates().items()}


def all_said(match, rng):
    state = match.state
    texts = [f"{verb} {slip}" for verb in ("discard", "meld") for slip in SLIPS]
    texts += ["gin", "gin Kc", "take 7h", "draw 7h", "layoff 6h", "discard", "7 7"]
    for move in [*rng.sample(EVERY_MOVE, 25), *rng.sample(texts, 4)]:
        if error := match.why_illegal(move, seat=rng.choice([state.turn] * 9 + [0, 9])):
            yield error.message
    for move in match.legal_moves()[-2:]:
        yield from rk.explain(state, move, viewer=rng.randrange(2)).messages
    yield from (item.message for item in match.bonuses)


@given(any_scoring(), st.integers(0, 2**32))
def test_with_templates_cut_to_their_blanks_no_english_is_left(rules, seed):
    rng, match, cut = random.Random(seed), rk.Match.start(rules, seed=seed), bare(rules)
    said = [*rules.rule_messages().values()]
    while not match.state.is_over and match.move_count < 60:
        match = match.apply(wander(match.state, rng, 0.9))
        said += all_said(match, rng) if rng.random() < 0.2 or match.state.is_over else ()
    match = match if match.is_over else match.resign(0)
    said += [message for event in match.events(0) for message in event.messages]
    english = rules.templates()
    for message in {*said, match.why_illegal("draw").message}:
        assert message.text(templates=english) == str(message)
        # What may remain: a rule's id, the value of runs, cards as typed, and an echo of the input.
        text = re.sub(r"\w+\.[a-z-]+|ace_low|high_or_low|'.*'", "", message.text(templates=cut))
        assert not re.search("[A-Za-z]{3}", text), message


def test_numbers_and_cards_are_data():
    error = position(rk.Gin(knock_limit=3), f"{FOUR} Kc").why_illegal("knock Kc")
    assert error.message.params == {"card": rk.Card("Kc"), "deadwood": 4, "limit": 3}
    assert error.message.text() == str(error) == error.args[0]


def test_sentences_under_one_rule_have_their_own_codes():
    state = position(rk.Gin(), FOUR)
    errors = [state.why_illegal("pass"), *map(state.apply("draw").why_illegal, ["draw", "knock"])]
    assert (len({e.rule for e in errors}), len({e.message.code for e in errors})) == (1, 3)


def test_a_label_is_a_string_that_carries_its_message_through_a_pickle():
    shown = [rk.arrange("4h 5h 6h"), rk.arrange("Kc")]
    [item] = pickle.loads(
        pickle.dumps(rk.Outcome.from_losers_paying(rk.Ending.RUM, 0, shown))
    ).items
    assert item == (0, "seat 1's deadwood", 10)
    assert item.message.text(names=["Ana", "bo"]) == "bo's deadwood"
    error = pickle.loads(pickle.dumps(rk.IllegalMoveError(TURN, "play.turn")))
    assert (error.message, hash(error.message)) == (TURN, hash(TURN))


def test_a_plug_ins_plain_string_is_a_message_that_is_never_parsed():
    for message in rk.ScoreItem(0, "seat 1 {x}", 5).message, rk.NotationError("seat 1 {x}").message:
        assert (message.code, message.text(names=["Ana", "Bo"])) == ("text", "seat 1 {x}")


def test_a_name_is_neither_a_template_nor_recased():
    told = rk.explain(rk.GameState.deal(rk.Gin(), deck=rk.DECK), "take").messages[0]
    assert told.text(names=["{cards} ann", ""]) == "{cards} ann takes 8♦ from the pile."
    assert told.text(names=["", "Bo"]) == "Seat 0 takes 8♦ from the pile."


def test_an_explanations_messages_are_all_of_it():
    told = rk.explain(position(rk.Gin(), f"{FOUR} Kc", JUNK_73), "knock Kc")
    assert " ".join(map(str, told.messages)) == str(told).replace("\n", " ")


@pytest.mark.parametrize(
    ("template", "says"),
    [
        ("{who}", r"has \{who\}; it may use: \{seat\}, \{turn_seat\}"),
        ("{seat.__class__}", "it may use"),
        ("{seat", "cannot be read"),
        ("{seat:99999999999999}", "too wide"),
        (None, "cannot be read"),
    ],
)
def test_a_bad_template_is_named(template, says):
    with pytest.raises(rk.SetupError, match=f"'refusal.turn'.*{says}"):
        TURN.text(templates={"refusal.turn": template})
