"""The pages that run Python: Pyodide from npm, this checkout's pure wheel, and their forms.

Without npm each gets a note instead, except where the manual is hosted or tested.
"""

import html
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from importlib import metadata
from pathlib import Path
from string import Template

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

PYODIDE = "314.0.8"
PYODIDE_FILES = [
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
]
DEPENDENCIES = ["attrs", "cattrs", "typing_extensions"]
PAGE = Path(__file__).parents[1] / "_try_it"
SAMPLE = PAGE.parents[1] / "examples" / "club_night.txt"
BUTTONS = {"advise": "Run", "review": "Review"}


def _home(app: Sphinx) -> Path:
    return Path(app.outdir, "_static", "try-it")


def _fetch_pyodide(folder: Path, scratch: str) -> None:
    command = [shutil.which("npm") or "npm", "pack", "--silent", f"pyodide@{PYODIDE}"]
    subprocess.run(command, cwd=scratch, check=True, capture_output=True, timeout=300)
    folder.mkdir(exist_ok=True)
    with tarfile.open(Path(scratch, f"pyodide-{PYODIDE}.tgz")) as package:
        for name in PYODIDE_FILES:
            if member := package.extractfile(f"package/{name}"):
                (folder / name).write_bytes(member.read())


def _pack_python(folder: Path, scratch: str) -> None:
    command = [
        sys.executable,
        "-m",
        "hatchling",
        "build",
        "--target=wheel",
        f"--directory={scratch}",
    ]
    plain = os.environ | {"RUMMYKIT_COMPILE": "0"}
    subprocess.run(command, cwd=PAGE.parents[1], env=plain, check=True, capture_output=True)
    [wheel] = Path(scratch).glob("*.whl")
    shutil.copy(wheel, folder / "rummykit.whl")
    with zipfile.ZipFile(folder / "dependencies.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for file in (file for name in DEPENDENCIES for file in metadata.files(name) or ()):
            if file.suffix != ".pyc":  # Their metadata goes too, with their licences.
                archive.write(str(file.locate()), str(file))


def assemble(app: Sphinx) -> None:
    """Put all that the page loads beside it."""
    if app.builder.format != "html":
        return
    home = _home(app)
    shutil.rmtree(home, ignore_errors=True)
    home.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch:
        try:
            _fetch_pyodide(home / "pyodide", scratch)
        except (OSError, subprocess.SubprocessError) as error:
            if os.environ.get("READTHEDOCS") or os.environ.get("RUMMYKIT_REQUIRE_BROWSER"):
                raise ExtensionError("npm could not fetch Pyodide for 'Try it'", error) from error
            logging.getLogger(__name__).info("'Try it' is left out: %s", error)
            return
        _pack_python(home, scratch)
    for name in "page.css", "page.js", "worker.js", "runner.py":
        shutil.copy(PAGE / name, home)


def _filled(name: str, **blanks: object) -> str:
    return Template((PAGE / name).read_text(encoding="utf-8")).substitute(blanks)


class TryIt(SphinxDirective):
    """The form for one of runner.py's jobs, or a note that says why there is none."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        self.env.note_reread()
        home = Path(self.config.try_it_home)
        if not (home / "worker.js").exists():
            return [nodes.note("", nodes.paragraph("", self.WITHOUT_NODE))]
        files = [path for path in home.rglob("*.*") if path.suffix not in (".css", ".js")]
        # The scripts are imported rather than fetched, so the progress bar does not see them.
        fetched = sum(path.stat().st_size for path in files if path.suffix != ".mjs")
        megabytes = round(sum(path.stat().st_size for path in files) / 1e6)
        [job] = self.arguments
        form = _filled(
            "form.html",
            job=job,
            fields=_filled(f"{job}.html", sample=html.escape(SAMPLE.read_text(encoding="utf-8"))),
            button=BUTTONS[job],
            size=fetched,
            megabytes=megabytes,
        )
        return [nodes.raw("", form, format="html")]

    WITHOUT_NODE = (
        "This copy of the manual was built without Pyodide, so it cannot run Python here. "
        "Install Node.js, whose npm fetches it, and build the manual again."
    )


def setup(app: Sphinx) -> None:
    """Register the directive, and the step that it depends on."""
    app.add_config_value("try_it_home", str(_home(app)), "")
    app.connect("builder-inited", assemble)
    app.add_directive("try-it", TryIt)
