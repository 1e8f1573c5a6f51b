"""Sphinx settings. The build needs no network."""

import sys
from importlib import metadata
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent / "_ext"))

project = "rummykit"
author = "The rummykit contributors"
project_copyright = author
release = metadata.version("rummykit")

extensions = [
    "myst_parser",
    "sphinx.ext.autodoc",
    "sphinx.ext.doctest",
    "sphinx.ext.napoleon",
    "directives",
    "options",
    "signatures",
    "try_it",
]
exclude_patterns = ["_build"]

html_theme = "furo"
html_title = "rummykit"
html_static_path = ["_static"]
html_css_files = ["manual.css"]
html_js_files = ["search.js"]
html_theme_options = {
    f"{mode}_css_variables": dict.fromkeys(
        ["color-brand-primary", "color-brand-content", "color-brand-visited"], green
    )
    for mode, green in [("light", "#17603f"), ("dark", "#6fd3a0")]
}

# Every python and pycon block is an example that is run, with only what its page has imported.
myst_fence_as_directive = ["python", "pycon"]
myst_heading_anchors = 3
doctest_default_flags = 0

autodoc_member_order = "bysource"
autodoc_default_options = {"members": True}
toc_object_entries_show_parents = "hide"
python_maximum_signature_line_length = 80
python_use_unqualified_type_names = True

# Links to other projects' docs would need the network, so their names are left as text.
nitpicky = True
nitpick_ignore_regex = [
    ("py:.*", r"(collections|concurrent|enum|gymnasium|hypothesis|numpy|random|types|typing)\..*"),
    (
        "py:.*",
        r"bool|bytearray|memoryview|bytes|dict|float|int|list|object|str|tuple|type|(rummykit\..*\.)?[PT]",
    ),
    ("py:.*", r"EllipsisType|Mapping|Sequence"),
]
