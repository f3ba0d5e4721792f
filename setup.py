"""Compile the hottest modules where a C compiler is at hand. Without one they run as Python.

Each is ordinary Python with a `.pxd` file of C types beside it. SPACY_SUMM_COMPILE=never skips
the step, and SPACY_SUMM_COMPILE=always makes its failure an error.
"""

import os
from pathlib import Path

from setuptools import Extension, setup

DIRECTIVES = {
    "language_level": 3,
    # Cython would take annotations for exact types, and refuse a subclass of str or a numpy float.
    "annotation_typing": False,
}


def extensions(is_required: bool) -> list[Extension]:
    from Cython.Build import cythonize

    sources = [path.with_suffix(".py") for path in sorted(Path("spacy_summ").rglob("*.pxd"))]
    modules = [Extension(".".join(s.with_suffix("").parts), [s.as_posix()]) for s in sources]
    compiled = cythonize(modules, build_dir="build", compiler_directives=DIRECTIVES, quiet=True)
    for module in compiled:
        module.optional = not is_required
        # Debugging symbols double the time of a build, and fused multiply-adds round differently.
        module.extra_compile_args = [] if os.name == "nt" else ["-O2", "-g0", "-ffp-contract=off"]
    return compiled


mode = os.environ.get("SPACY_SUMM_COMPILE")
setup(ext_modules=[] if mode == "never" else extensions(is_required=mode == "always"))
