"""A user's rule sets: a size may be an option, a constant or a property, and is typed when read."""

from typing import ClassVar, assert_type

import attrs

import rummykit as rk
from rummykit import extend as rx


class Game(rx.RuleSet):
    game_id = "game"
    name = "Game"

    def legal_moves(self, state: rx.GameState) -> tuple[rx.Move, ...]:
        return (rx.Pass(),)

    def play(self, draft: rx.Draft, move: rx.Move) -> None:
        draft.finish()

    def score(self, state: rx.GameState) -> rx.Outcome:
        shown = [rx.arrange(hand, self) for hand in state.hands]
        return rx.Outcome.from_losers_paying(rx.Ending.RUM, state.turn, shown)


@attrs.frozen(kw_only=True)
class Options(Game):
    players: int = rx.option(2, least=2, most=4)
    hand_size: int = rx.option(7, least=3, most=10)
    target: int = rx.option(50, least=1)


@attrs.frozen(kw_only=True)
class Constants(Game):
    players = 3
    hand_size = 7
    target = None
    meld_rules = rx.MeldRules.from_ace_value(15)
    deadwood_limit: ClassVar[int] = 5


@attrs.frozen(kw_only=True)
class Properties(Game):
    @property
    def players(self) -> int:
        return super().players + 1

    @property
    def hand_size(self) -> int:
        return 21 // self.players

    @property
    def target(self) -> int:
        return 50 * self.players


@attrs.frozen(kw_only=True)
class ShortGin(rk.Gin):
    game_id = "short_gin"

    hand_size: int = rx.option(7, least=3, most=15)


def read(rules: rk.RuleSet) -> None:
    assert_type((rules.players, rules.hand_size, rules.target), tuple[int, int, int | None])
    assert_type((rules.meld_rules, rules.deadwood_limit), tuple[rk.MeldRules, int])
    options, constants, properties = Options(players=3), Constants(), Properties()
    assert_type((options.players, options.hand_size, options.target), tuple[int, int, int])
    assert_type((constants.players, constants.hand_size), tuple[int, int])
    assert_type((properties.players, properties.hand_size, properties.target), tuple[int, int, int])
    assert_type((rk.Gin().players, ShortGin(knock_limit=5).hand_size), tuple[int, int])
    for game in options, constants, properties, rk.Gin(), rk.StraightGin(), rk.BoatHouseRum():
        assert_type(rk.deadwood("As 2s", game), int)


def mistakes(rules: rk.RuleSet) -> None:
    Constants(players=3)  # type: ignore[call-arg]
    Options(hand_size="7")  # type: ignore[arg-type]
    rules.players = 3  # type: ignore[misc]
    print(rules.player)  # type: ignore[attr-defined]
