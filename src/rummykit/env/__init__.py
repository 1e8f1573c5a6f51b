"""Environments for PettingZoo and Gymnasium. They need the ``pettingzoo`` extra."""

from rummykit._checks import needs_extra

with needs_extra("rummykit.env", "pettingzoo"):
    from rummykit.env._aec import RummyEnv
    from rummykit.env._batch import BatchEnv
    from rummykit.env._solo import SoloEnv

__all__ = ["BatchEnv", "RummyEnv", "SoloEnv"]
