"""Users' code passes both checkers' strict modes: these scripts, the examples and the manual's."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.examples.test_scripts import EXAMPLES

pytestmark = pytest.mark.integration

HERE = Path(__file__).parent
DOCS = EXAMPLES.parent / "docs"
MYPY = """
[mypy]
strict = True
[mypy-user_script]
disallow_any_expr = True
[mypy-pettingzoo.*]
follow_untyped_imports = True
"""
# With this, as under mypy, an ignore that marks a mistake fails unless the mistake is caught.
PYRIGHT = {"typeCheckingMode": "strict", "reportUnnecessaryTypeIgnoreComment": True}


def code_of(page):
    """Blank all but a page's python blocks, so that an error has the page's own line number."""
    text = page.read_text(encoding="utf-8")
    if "```python" not in text:
        return None
    text = re.sub(r"```\{show\}\n(?!:)", "```python\n", text)  # A block may use what these define.
    parts = re.split(r"(?ms)(?<=^```python\n)(.*?)(?=^```)", text)
    code = "".join(part if n % 2 else "\n" * part.count("\n") for n, part in enumerate(parts))
    # Imports are shared with the page's interactive examples, in both directions.
    imports = "; ".join(re.findall(r"(?m)^>>> ((?:from \S+ )?import .*)$", text))
    spared = "reportUnusedImport=false, reportDuplicateImport=false, reportUnusedExpression=false"
    return f"{imports}{code}# pyright: {spared}\n"


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """A user's folder, away from this project's settings."""
    folder = tmp_path_factory.mktemp("project")
    for script in *HERE.glob("user_*.py"), *EXAMPLES.glob("*.py"):
        shutil.copy(script, folder)
    for package in EXAMPLES / "more_rummy/src/more_rummy", EXAMPLES / "online_table":
        shutil.copytree(package, folder / package.name)
    for page in DOCS.rglob("*.md"):
        if code := code_of(page):
            name = f"{page.parent.name}_{page.stem}.py".replace("-", "_")
            (folder / name).write_text(code, encoding="utf-8")
    assert "class QuickKnock" in (folder / "guides_rule_sets.py").read_text(encoding="utf-8")
    (folder / "mypy.ini").write_text(MYPY)
    (folder / "pyrightconfig.json").write_text(json.dumps(PYRIGHT))
    return folder


def check(project, *command):
    command = [sys.executable, "-m", *command, "."]
    done = subprocess.run(command, cwd=project, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_users_code_passes_mypy(project):
    count = len(list(project.rglob("*.py")))
    assert f"no issues found in {count} source files" in check(project, "mypy")


def test_users_code_passes_pyright(project):
    # Asked for JSON, pyright's wrapper does not look online for a newer release.
    report = check(project, "pyright", "--outputjson", "--warnings", "--pythonpath", sys.executable)
    assert json.loads(report)["summary"]["filesAnalyzed"] == len(list(project.rglob("*.py")))
