"""A player's own game, a pad and a batch, as a typed program uses them."""

from pathlib import Path
from typing import assert_type

import rummykit as rk
from rummykit import coach, display, env

game = rk.Transcript.from_text(Path("club-night.txt").read_text(encoding="utf-8-sig"))
review = coach.review(game, "Ann")
assert_type(review.worst(3)[0].why, rk.Message)
display.replay(game, review=review)

game = rk.Transcript.start(rk.Gin(), hands=["As 2s 3s 7c 7d 9d Td Jd 4h Kc", None], upcard="7h")
game = game.apply("take").apply("discard Kc").apply("draw").apply("discard Qs").apply("draw 5c")
assert_type(coach.advise(game.view(0))[0].dead, float)
assert_type(game.sample().transcript(0).view(rk.SPECTATOR), rk.PublicView)
assert_type(rk.from_json(rk.to_json(game), rk.Transcript), rk.Transcript)

pad = rk.Scorepad.start(rk.Gin(), names=["Ann", "Bo"]).add_points("Ann", 20)
assert_type(pad.add_points("Bo", 30, ending="gin").add_points("Ann", 22, replacing=1), rk.Scorepad)

batch = env.BatchEnv(rk.Gin(), 1024, opponents=None)
assert_type(batch.game_state(0), rk.GameState)
