"""mypy checks the options that attrs.evolve is given. pyright has no plug-in that could."""

# pyright: reportUnnecessaryTypeIgnoreComment=false
import attrs

import rummykit as rk

attrs.evolve(rk.BoatHouseRum(), player=3)  # type: ignore[call-arg]
