"""Reading the user's files, and writing them without ever losing one."""

from __future__ import annotations

import io
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import rummykit as rk
from rummykit._checks import MAX_SIZE

_NOT_UTF_8 = "this is not UTF-8 text. Save it as plain text, with the encoding UTF-8."


class FileError(rk.RummyError):
    """A fault in a file, worded as ``FILE:LINE: cause``."""

    def __init__(self, file: Path | str, cause: str, line: int | None = None) -> None:
        name = "<stdin>" if file == "-" else file
        super().__init__(f"{name}:{line}: {cause}" if line else f"{name}: {cause}")


def cause_of(error: rk.RecordError) -> str:
    """Return what an error says after its line's number."""
    return str(error).removeprefix(f"Line {error.line}: ")


@contextmanager
def blaming(file: Path | str) -> Iterator[None]:
    """Word whatever goes wrong as a fault in this file."""
    try:
        yield
    except rk.RecordError as error:
        raise FileError(file, cause_of(error), error.line) from None
    except UnicodeDecodeError:
        raise FileError(file, _NOT_UTF_8) from None
    except OSError as error:
        raise FileError(file, f"{error.strerror or error}.") from None


def read(file: Path | str) -> str:
    """Return a file's text. ``-`` is standard input."""
    with blaming(file):
        source = sys.stdin.buffer if file == "-" else Path(file).open("rb")  # noqa: SIM115
        with io.TextIOWrapper(source, encoding="utf-8-sig") as stream:
            text = stream.read(MAX_SIZE + 1)
    if len(text) > MAX_SIZE:
        raise FileError(file, f"it has over {MAX_SIZE:,} characters, which is the limit.")
    if "\0" in text:
        raise FileError(file, _NOT_UTF_8)
    return text


def is_record(text: str) -> bool:
    """Say whether a text is meant as JSON."""
    return re.match(r'\s*\{\s*"', text) is not None


def game_in(
    file: Path | str, text: str, rule_sets: list[type[rk.RuleSet]]
) -> rk.Match | rk.Transcript:
    """Read a file's text as notes, or as a saved match or transcript."""
    with blaming(file):
        if not is_record(text):
            return rk.Transcript.from_text(text, rule_sets=rule_sets)
        if re.search(r'"kind"\s*:\s*"transcript"', text):
            return rk.from_json(text, rk.Transcript, rule_sets=rule_sets)
        return rk.from_json(text, rk.Match, rule_sets=rule_sets)


class KeptFile:
    """A file that is written again and again. It only ever replaces what it last read or wrote."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with blaming(path):
            if path.exists() and not path.is_file():
                raise FileError(path, "this is not an ordinary file.")
            tempfile.TemporaryFile(
                dir=path.resolve().parent
            ).close()  # Fail before a game, not in it.
        self.text = self._now()
        """What the file has. It is empty if there is none yet."""

    def _now(self) -> str:
        return read(self.path) if self.path.exists() else ""

    def write(self, text: str) -> None:
        """Replace the file in one step, so that a crash leaves the old text or the new."""
        if text == self.text:
            return
        if self._now() not in (self.text, text, ""):
            raise FileError(self.path, "something else has changed this file, so it is left alone.")
        with blaming(self.path):
            target = self.path.resolve()
            with tempfile.TemporaryDirectory(dir=target.parent, prefix=".rummykit-") as folder:
                fresh = Path(folder, "new")
                fresh.write_text(text, encoding="utf-8")
                if target.exists():
                    target.open("a").close()  # A file that is read-only stays so.
                    shutil.copymode(target, fresh)
                fresh.replace(target)
        self.text = text


def command_line(*words: object) -> str:
    """Write a command as it would be typed in this system's shell."""
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return join(["rummykit", *map(str, words)])
