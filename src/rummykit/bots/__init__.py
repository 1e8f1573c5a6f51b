"""Opponents, and ways to play many games. A bot is any function ``(view, rng) -> Move``."""

from rummykit._ai.careful import careful_bot
from rummykit._ai.simple_bots import greedy_bot, random_bot
from rummykit.bots._expert import expert_bot, level_bot
from rummykit.bots._human import human
from rummykit.bots._play import Bot, BotError, play, play_out
from rummykit.bots._report import BotHandRow, Estimate, MatchRow, Report
from rummykit.bots._rollout import rollout
from rummykit.bots._simulate import simulate

__all__ = [
    "Bot",
    "BotError",
    "BotHandRow",
    "Estimate",
    "MatchRow",
    "Report",
    "careful_bot",
    "expert_bot",
    "greedy_bot",
    "human",
    "level_bot",
    "play",
    "play_out",
    "random_bot",
    "rollout",
    "simulate",
]
