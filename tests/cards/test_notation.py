import pytest

import rummykit as rk


@pytest.mark.parametrize(
    "text",
    [
        "Th Jh As",
        "TH JH AS",
        "th jh as",
        "10h Jh As",
        "10♥ J♥ A♠",
        "10♡ J♡ A♤",
        "10♥\ufe0f J♥\ufe0f A♠\ufe0f",
        "♥10 ♥J ♠A",
        "♥ 10 ♥ J ♠ A",
        "HT HJ SA",
        "10 ♥ J ♥ A ♠",
        "Th,Jh,As",
        "Th; Jh; As",
        "Th-Jh-As",
        "Th – Jh – As",
        "Th/Jh|As",
        "[TH, JH, AS]",
        "['Th', 'Jh', 'As']",
        "(“Th”, ‘Jh’, `As`)",
        "[Card('Th'), Card('Jh'), Card('As')]",
        "Hand('Th Jh As')",
        "ThJhAs",
        "10♥J♥A♠",
        "\ufeff Th\tJh\u00a0As\r\n",
        "\u200eTh\u200b Jh As",
        "１０Ｈ，ＪＨ，ＡＳ",
        "🂺🂻🂡",
        "ten of hearts, jack of hearts, Ace of Spades",
        "the 10 of hearts, the knave of hearts and the ace of spades.",
        "ten-of-hearts jack_of_hearts ace spades",
        "10-h J-h A-s",
        "10hearts Jh As",
    ],
)
def test_a_hand_is_read_as_people_type_it(text):
    assert str(rk.Hand(text)) == "Th Jh As"


@pytest.mark.parametrize(
    "joker",
    ["Jk", "JK", "jkr", "Joker", "the red joker", "BLACK_JOKER", "🃏", "🂿", "🃟"],
)
def test_a_joker_is_read_by_any_of_its_names(joker):
    assert rk.Card(joker) is rk.JOKER
    assert str(rk.Hand(f"{joker}, 7h {joker} 9♥")) == "7h 9h Jk Jk"


@pytest.mark.parametrize("text", ["7hJk9h", "Jk♥7♥9", "7♥🃏9♥", "7hJoker9h", "Joker (Jk) 7h 9h"])
def test_a_joker_is_read_among_other_cards(text):
    assert str(rk.Hand(text)) == "7h 9h Jk"


def test_unicode_playing_cards_skip_the_knight():
    assert str(rk.Hand("🃑 🃋 🂽 🂮")) == "Ac Jd Qh Ks"


@pytest.mark.parametrize(
    ("text", "cards"), [("4h-5h", "4h 5h"), ("4c-7h", "4c 7h"), ("4h-7h-Ks", "4h 7h Ks")]
)
def test_a_hyphen_that_cannot_be_a_range_separates_cards(text, cards):
    assert str(rk.Hand(text)) == cards


@pytest.mark.parametrize(("half", "example"), [("queen", "Qh"), ("diamonds", "7d")])
def test_half_a_card_is_shown_an_example_that_has_that_half(half, example):
    with pytest.raises(rk.NotationError, match=f"as in {example}"):
        rk.Card(half)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("Th Jh 10♥", "10♥ is given twice"),
        ("11h Jh", "'11h' is not a card: ranks are A, 2-10, J, Q, K"),
        ("1h", "'1h' is not a card: an ace is A, and a ten is 10 or T"),
        ("Th Jx", "'Jx' is not a card: suits are c, d, h, s"),
        ("ten of cups", "'ten cups' is not a card: suits are"),
        ("4h-7h", "two cards or a run of 4"),
        ("Kc 7♥ – 4♥", "two cards or a run of 4"),
        ("4h..7h", "looks like a range"),
        ("4h to 7h", "looks like a range"),
        ("Th 7", "'7' is missing its suit"),
        ("7 8 9h", "'7' is missing its suit"),
        ("7, h", "'7' is missing its suit"),
        ("♥ 10 J Q", "'j' is missing its suit"),
        ("Th ♠", "'♠' is missing its rank"),
        ("ThJ", "missing a suit"),
        ("♥10J♠", "is not a card"),
        ("Th joker", "the pack has no jokers"),
        ("Th 🃏", "the pack has no jokers"),
        ("J K", "'j' is missing its suit"),
        ("JK♥", "is not a card"),
        ("2 jokers", "is not a card"),
        ("Joker1", "write a rank and then a suit"),
        ("five of clubs (6c)", "could be one card or two"),
        ("Kh 6♣ [five of clubs]", "could be one card or two"),
        ("9s (9s)", "could be one card or two"),
        ("7h Jk(8h) 9h", "could be one card or two"),
        ("🂬", "is not a card"),
        ("banana", "write a rank and then a suit"),
        ("Th ?", "only in from_position"),
        pytest.param("Th " * 4000, "the limit is 10,000", id="long"),
    ],
)
def test_text_that_is_wrong_or_ambiguous_is_refused_with_its_cause(text, says):
    with pytest.raises(rk.NotationError) as caught:
        rk.deadwood(text)
    assert says in str(caught.value)


def test_an_error_quotes_long_text_briefly():
    with pytest.raises(rk.NotationError) as caught:
        rk.Hand("x" * 9000)
    assert len(str(caught.value)) < 200
