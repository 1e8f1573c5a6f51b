"""The build hook: compile each module that has a .pxd beside it, if there is a C compiler.

RUMMYKIT_COMPILE=1 makes a failure to compile an error, and RUMMYKIT_COMPILE=0 does not try.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# The .pxd files give the types, and local variables follow from those. Kernels divide only what is
# not negative, where C and Python agree. They need no GIL: what threads share (a solver and its
# tables) never changes once it is made, and whatever does change is made afresh for each call.
SETUP = """
import os, sys
from pathlib import Path
from Cython.Build import cythonize
from setuptools import Extension, setup

# Without a compiler or Python's headers, fail now, and not after Cython has done all its work.
Path("probe.c").write_text("#include <Python.h>\\nPyMODINIT_FUNC PyInit_probe(void) { return 0; }")
setup(packages=[], ext_modules=[Extension("probe", ["probe.c"])], script_args=["-q", "build_ext"])

chosen = sys.platform == "win32" or "-O" in os.environ.get("CFLAGS", "")
flags = [] if chosen else ["-O2", "-g0"]
modules = [
    Extension(".".join(path.with_suffix("").parts), [str(path.with_suffix(".py"))],
              extra_compile_args=flags)
    for path in sorted(Path("rummykit").rglob("*.pxd"))
]
directives = {"annotation_typing": False, "infer_types": True, "cdivision": True,
              "auto_pickle": False, "language_level": 3, "freethreading_compatible": True}
setup(
    packages=[],
    ext_modules=cythonize(modules, compiler_directives=directives, quiet=True),
    script_args=["build_ext", "--build-lib=built", f"--parallel={os.cpu_count() or 1}"],
)
"""


class CompileKernels(BuildHookInterface):  # type: ignore[type-arg]
    """Compile in a temporary folder, so that nothing is left among the sources."""

    folder: Path | None = None

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        """Add the compiled modules to a wheel: all of them, or none."""
        wanted = os.environ.get("RUMMYKIT_COMPILE", "")
        if wanted not in ("", "0", "1"):
            raise ValueError(f"RUMMYKIT_COMPILE must be 0, 1 or unset, not {wanted!r}.")
        if version == "editable" and wanted == "1":
            raise ValueError("An editable install is plain Python: unset RUMMYKIT_COMPILE.")
        if version == "editable" or wanted == "0":
            return
        folder = self.folder = Path(tempfile.mkdtemp(prefix="rummykit-"))
        shutil.copytree(Path(self.root, "src", "rummykit"), folder / "rummykit")
        done = subprocess.run([sys.executable, "-c", SETUP], cwd=folder, check=False)
        if done.returncode:
            shutil.rmtree(folder, ignore_errors=True)
            if wanted:
                raise RuntimeError("RUMMYKIT_COMPILE is 1, but the kernels did not compile.")
            self.app.display_warning("The kernels did not compile, so they stay plain Python.")
            return
        built = folder / "built"
        for path in (*built.rglob("*.so"), *built.rglob("*.pyd")):
            build_data["force_include"][str(path)] = path.relative_to(built).as_posix()
        build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        """Remove the temporary folder."""
        if self.folder:
            shutil.rmtree(self.folder, ignore_errors=True)
