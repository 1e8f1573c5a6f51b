"""`nox` lints, tests and builds the docs. `nox --list` shows the other sessions."""

import os
import shutil
import zipfile
from pathlib import Path

import nox

nox.needs_version = ">=2025.2.9"
nox.options.default_venv_backend = "uv|virtualenv"

PROJECT = nox.project.load_toml("pyproject.toml")
EXTRAS = f"[{','.join(PROJECT['project']['optional-dependencies'])}]"
PLUG_INS = "./examples/more_rummy"
PARALLEL = ["-q", "-n", "auto", "--dist", "worksteal"]
PINNED, OLDEST = Path(".ci/versions.txt"), Path(".ci/oldest.txt")

# Without bytecode, each process that a test starts would compile pandas and the rest again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def group(*names: str) -> tuple[str, ...]:
    """Return what some dependency groups of pyproject.toml hold."""
    return nox.project.dependency_groups(PROJECT, *names)


def use_versions(session: nox.Session, versions: Path = PINNED) -> None:
    """Hold all that a session installs or builds with to a list that `pin` wrote."""
    for name in "PIP_CONSTRAINT", "PIP_BUILD_CONSTRAINT", "UV_CONSTRAINT", "UV_BUILD_CONSTRAINT":
        session.env[name] = versions.resolve().as_uri()  # A path would be split at its spaces.


def build(session: nox.Session, *, compiled: bool = False) -> Path:
    """Build a wheel by way of the sdist, and check that it holds what src does."""
    folder = Path(session.create_tmp(), "compiled" if compiled else "pure").resolve()
    shutil.rmtree(folder, ignore_errors=True)
    session.install(*group("build"))
    hook = {"RUMMYKIT_COMPILE": str(int(compiled))}
    session.run("python", "-m", "build", "--installer=uv", "-o", folder, env=hook, silent=True)
    [wheel] = folder.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
    files = (path for path in Path("src").rglob("*.*") if "__pycache__" not in path.parts)
    sources = {path.relative_to("src").as_posix() for path in files}
    binaries = {name for name in packed if name.endswith((".so", ".pyd"))}
    kernels = sum(name.endswith(".pxd") for name in sources) if compiled else 0
    if packed - binaries != sources or len(binaries) != kernels:
        session.error(f"{wheel.name} differs from src in: {sorted(packed ^ sources)}")
    return wheel


def try_quickstart(session: nox.Session, source: Path | str, *, compiled: bool, **env: str) -> None:
    """Install a distribution with pip into a clean environment, and run the quickstart there."""
    clean = Path(session.create_tmp(), "clean").resolve()
    python = clean / ("Scripts" if os.name == "nt" else "bin") / "python"
    session.run("python", "-m", "venv", "--clear", "--without-pip", clean)
    install = "install", "--no-cache-dir", "--no-compile", source
    session.run("python", "-m", "pip", "--python", python, *install, env=env, silent=True)
    session.run(python, "examples/quickstart.py", external=True, silent=True)
    check = f"import rummykit; assert rummykit.is_compiled() is {compiled}"
    session.run(python, "-c", check, external=True)


def install_for_tests(session: nox.Session, wheel: Path) -> None:
    """Install a wheel, its extras, the plug-in games and the test tools."""
    session.install(f"{wheel}{EXTRAS}", *group("test"))
    session.install("--no-deps", "--no-cache-dir", PLUG_INS)
    # One test compares the solver with OpenSpiel's. It skips where OpenSpiel has no wheel.
    session.install("--only-binary=:all:", "open-spiel>=1.6", success_codes=[0, 1, 2])


@nox.session
def lint(session: nox.Session) -> None:
    """Run Ruff, mypy --strict and the import contracts."""
    use_versions(session)
    session.install("-e", f".{EXTRAS}", *group("lint"), *group("docs"))
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")
    session.run(
        "mypy",
        "--strict",
        "src",
        "examples",
        "docs/conf.py",
        "docs/_ext",
        "docs/_try_it",
        "hatch_build.py",
        "noxfile.py",
    )
    session.run("lint-imports")


@nox.session
def docs(session: nox.Session) -> None:
    """Build the manual into docs/_build/html, run its examples, and try it in a browser."""
    use_versions(session)
    session.install("-e", f".{EXTRAS}", *group("docs"), "pytest", "playwright")
    session.install("--no-deps", PLUG_INS)
    session.run("sphinx-build", "-M", "html", "docs", "docs/_build", "-qEnW")
    session.run("sphinx-build", "-M", "doctest", "docs", "docs/_build", "-qnW")
    session.run("pytest", "-q", "tests/manual", env={"RUMMYKIT_MANUAL": "docs/_build/html"})


@nox.session
def tests(session: nox.Session) -> None:
    """Test the pure wheel, and enforce branch coverage. Arguments after -- go to pytest."""
    use_versions(session)
    install_for_tests(session, build(session))
    session.run("pytest", *(session.posargs or [*PARALLEL, "--cov"]))


@nox.session(default=False)
def compiled(session: nox.Session) -> None:
    """Try and test the wheel with the compiled kernels. It needs a C compiler."""
    use_versions(session)
    wheel = build(session, compiled=True)
    session.install(*group("release"))
    session.run("twine", "check", "--strict", wheel)
    try_quickstart(session, wheel, compiled=True, CC="no-such-compiler")
    install_for_tests(session, wheel)
    session.run("pytest", *(session.posargs or PARALLEL))


@nox.session(default=False)
def oldest(session: nox.Session) -> None:
    """Test with the oldest version of each dependency and extra, and of pydantic and FastAPI."""
    use_versions(session, OLDEST)
    install_for_tests(session, build(session))
    session.run("pytest", *(session.posargs or PARALLEL))


@nox.session(default=False)
def newest(session: nox.Session) -> None:
    """Test with the newest release of everything, whatever is pinned."""
    install_for_tests(session, build(session))
    session.run("pytest", *(session.posargs or PARALLEL))


@nox.session(default=False)
def pin(session: nox.Session) -> None:
    """Bring the lists of versions in line with pyproject.toml. `-- --upgrade` takes the newest."""
    use_versions(session)
    session.install("uv")
    session.env["UV_CONSTRAINT"] = None
    extras = PROJECT["project"]["optional-dependencies"].values()
    library = [*PROJECT["project"]["dependencies"], *(need for extra in extras for need in extra)]
    promised = [need for need in group("test") if need.startswith(("fastapi", "pydantic"))]
    # The newest pyarrow, which some tests use, cannot be imported beside NumPy 1.
    floors = [*(need.replace(">=", "==") for need in library + promised), "pyarrow<22"]
    lists = {
        # Hatchling asks for editables only once it is building.
        PINNED: [*library, *group(*PROJECT["dependency-groups"]), "editables"],
        OLDEST: [*floors, *group("test", "build", "bench")],
    }
    wanted = Path(session.create_tmp(), "wanted.txt")
    for versions, needs in lists.items():
        wanted.write_text("\n".join([*needs, *PROJECT["build-system"]["requires"]]))
        python = "--python-version", nox.project.python_versions(PROJECT)[0]
        bare = "--quiet", "--no-header", "--no-annotate", "--output-file", versions
        session.run("uv", "pip", "compile", wanted, "--universal", *python, *bare, *session.posargs)


@nox.session(default=False)
def package(session: nox.Session) -> None:
    """Run the quickstart from the pure wheel, the sdist and git, with and without a C compiler."""
    use_versions(session)
    pure, git = build(session), f"git+{Path.cwd().as_uri()}"
    [sdist] = pure.parent.glob("*.tar.gz")
    session.install(*group("release"))
    session.run("twine", "check", "--strict", pure, sdist)
    for source in pure, sdist, git:
        try_quickstart(session, source, compiled=False, CC="no-such-compiler")
    # It is the installing that is tried here, not the speed. `compiled` builds from the sdist.
    try_quickstart(session, git, compiled=True, CFLAGS="-O0 -g0")


@nox.session(default=False)
@nox.parametrize("compiled", [False, True], ids=["plain", "compiled"])
def bench(session: nox.Session, compiled: bool) -> None:
    """Time both wheels beside OpenSpiel and RLCard. After --, name other benchmarks to run."""
    use_versions(session)
    session.env["UV_COMPILE_BYTECODE"] = "1"  # As pip does, or the import would be timed without.
    session.install(str(build(session, compiled=compiled)), *group("bench"))
    for name in session.posargs or ["speed", "limits", "loading"]:
        session.run("python", "-m", f"tests.benchmarks.{name}")
