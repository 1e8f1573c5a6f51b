"""What the library raises on bad input. The errors that carry a message are in ``_words``."""


class RummyError(ValueError):
    """The base of every error that rummykit raises on bad input.

    The message is a sentence that can be shown to a player as it stands.

    >>> try:
    ...     rk.deadwood("7h 7h")
    ... except rk.RummyError as error:
    ...     print(error)
    7♥ is given twice: there is one pack, so each card appears once.
    """


class SetupError(RummyError):
    """An option, deck, position or other argument is impossible.

    >>> rk.BoatHouseRum(players=7)
    Traceback (most recent call last):
    rummykit.SetupError: players must be a whole number from 2 to 6, not 7.
    """


class RecordError(RummyError):
    """A value cannot be saved, or a record cannot be loaded as the game it claims to be.

    >>> rk.from_json("[]", rk.Match)
    Traceback (most recent call last):
    rummykit.RecordError: A record is a JSON object, not [].
    """

    line: int | None = None
    """The line at fault, from 1, if a transcript's text was being read."""


# Tracebacks and pickles name the public home of each error.
for _error in (RummyError, SetupError, RecordError):
    _error.__module__ = "rummykit"
