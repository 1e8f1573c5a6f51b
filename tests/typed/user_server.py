"""A user's server, notebook and score pad, with only ``import rummykit as rk``."""

from collections.abc import Callable, Mapping
from typing import assert_type

import rummykit as rk

Viewer = int | rk.Spectator


def one_request(
    match: rk.Match,
    seat: int,
    text: str | None,
    seen: Mapping[Viewer, int],
    send: Callable[[Viewer, object], None],
    spanish: Mapping[str, str],
) -> rk.Match:
    try:
        match = match.resign(seat) if text is None else match.apply(text, seat=seat)
    except (rk.IllegalMoveError, rk.NotationError) as error:
        send(seat, error.message.text(names=["Ana", "Bo"], templates=spanish))
        send(seat, (error.message.code, error.message.params))
    if match.needs_deal:
        match = match.next_hand()
    for viewer in (0, 1, rk.SPECTATOR):
        send(viewer, [rk.to_dict(event) for event in match.events(viewer, since=seen[viewer])])
        send(viewer, rk.to_dict(match.view(viewer)))
    return match


def views(match: rk.Match, viewer: Viewer) -> None:
    assert_type(match.view(0), rk.View)
    assert_type(match.view(rk.SPECTATOR), rk.PublicView)
    assert_type(match.view(viewer), rk.View | rk.PublicView)
    assert_type(match.state.view(viewer), rk.View | rk.PublicView)
    assert_type(match.events(viewer)[0].transfers[0].card, rk.Card | None)
    assert_type(rk.from_dict(rk.to_dict(match), rk.Match), rk.Match)


def endings(outcome: rk.Outcome, row: rk.ScoreRow) -> str:
    if outcome.ending == rk.Ending.GIN or row.ending == rk.Ending.GIN:
        return "gin"
    if outcome.ending is rk.Ending.RUM or outcome.ending in (rk.Ending.DEAD, "stock_gone"):
        return outcome.ending.name
    match outcome.ending:
        case rk.Ending.KNOCK:
            return "knock"
        case _:
            return outcome.ending.value


def notebook(match: rk.Match) -> None:
    view = rk.View.from_position(
        rk.Gin(), hand="As 2s 3s 7c 7d 7h 9d Td Jd 4h Kc", pile="Kd 8s 5c 9h", known=["", "Qh"]
    )
    advice = rk.coach.advise(view)
    assert_type((advice[0].move, advice[0].match_wins), tuple[rk.Move, float | None])
    assert_type([row.why for row in advice[:3]], list[rk.Message])
    assert_type(rk.coach.read(view).chance("Qh", 1), float)
    assert_type(rk.display.replay(match, seat=0, review=rk.coach.review(match, 0)), str)
    assert_type(rk.display.replay(match, seat=rk.SPECTATOR), str)
    assert_type(rk.bots.play(rk.Gin(), [rk.bots.expert_bot, rk.bots.level_bot(2)]), rk.Match)
    assert_type(rk.env.RummyEnv(rk.Gin()), rk.env.RummyEnv)
    assert_type(rk.arrays.deadwood([[0, 1, 2]]).size + rk.arrays.observe(view).size, int)
    assert_type(rk.extend.Hand("As"), rk.Hand)
    rk.testing.check_rule_set(rk.Gin())


def kitchen_table() -> None:
    pad = rk.Scorepad.start(rk.Gin.modern(hollywood=True)).add(0, [4, 19]).add(1, [22, 0])
    assert_type(pad.score_sheet(), rk.ScoreSheet)
    assert_type(pad.games, tuple[rk.ScoreSheet, ...])


def mistakes(match: rk.Match) -> None:
    match.events(None)  # type: ignore[arg-type]
    print(match.view(rk.SPECTATOR).hand)  # type: ignore[attr-defined]
    print(rk.bot)  # type: ignore[attr-defined]
