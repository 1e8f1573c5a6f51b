"""Finding out, before any match is played, whether an executor can run the bots."""

from __future__ import annotations

import pickle
from collections.abc import Iterable
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, ThreadPoolExecutor

from rummykit._checks import instance
from rummykit._errors import SetupError


def check_executor(executor: Executor, parts: Iterable[tuple[str, object]]) -> None:
    """Send each named part to a worker. Only a trial shows what a worker is able to load."""
    if not isinstance(executor, Executor) and hasattr(executor, "get_executor"):
        raise SetupError(
            f"executor must be an Executor, not a {type(executor).__name__}: "
            "for Dask, pass executor=client.get_executor()."
        )
    if isinstance(instance("executor", executor, Executor), ThreadPoolExecutor):
        return
    try:
        executor.submit(_receive, ()).result()
    except BrokenExecutor as error:
        raise SetupError(
            "The executor's workers have stopped. A process pool needs a script in a file, with "
            "its work under `if __name__ == '__main__':`, and bots defined at the top of a module."
        ) from error
    for name, part in parts:
        try:
            if isinstance(executor, ProcessPoolExecutor):
                # What a pool fails to unpickle by itself breaks it for good.
                executor.submit(_unpickle, pickle.dumps(part)).result()
            else:
                executor.submit(_receive, (part,)).result()
        except Exception as error:
            raise SetupError(
                f"{name} cannot be sent to another process: define it at the top of a module that "
                "the workers can import, not in a notebook or a function, and keep locks and open "
                "files out of it."
            ) from error


def _receive(parts: tuple[object, ...]) -> None:
    """Do nothing: to be called is to have arrived."""


def _unpickle(data: bytes) -> None:
    pickle.loads(data)
