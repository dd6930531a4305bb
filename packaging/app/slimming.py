"""Makes the Linux app smaller, with binutils."""

import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path

# Only these: stripping can break a library whose wheel has patched its search path.
WITH_SYMBOLS = (
    *("libpython*", "python3*/lib-dynload/*", "llvmlite/binding/*.so", "typst/*.so"),
    *("chardet/*.so", "pypdfium2_raw/*.so"),
)
# OpenCV will not load without these video and AV1 codecs, though writerid never calls them.
NEVER_CALLED = ("avcodec", "avformat", "avutil", "swscale", "swresample", "vpx", "aom", "dav1d")


def slim(contents: Path) -> None:
    libraries = [path for pattern in WITH_SYMBOLS for path in contents.glob(pattern)]
    subprocess.run(["strip", *libraries], check=True)
    for name in NEVER_CALLED:
        for library in contents.glob(f"opencv*.libs/lib{name}-*"):
            _hollow_out(library)


def _hollow_out(library: Path) -> None:
    """Leaves a library with the same names in it, and none of the code."""
    listing = subprocess.check_output(["nm", "-D", "--defined-only", library], text=True)
    names_in: dict[str, list[str]] = defaultdict(list)
    for _, kind, symbol in map(str.split, listing.splitlines()):
        name, _, version = symbol.partition("@@")
        if kind != "A" and "@" not in name:
            names_in[version].append(name)
    source = "".join(f".globl {name}\n{name}:\n" for names in names_in.values() for name in names)
    versions = "".join(f"{v} {{ {'; '.join(names)}; }};\n" for v, names in names_in.items() if v)
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "names.s").write_text(f".data\n{source}.zero 64\n")
        Path(scratch, "versions").write_text(versions or "{ *; };")
        linking = ["-shared", "-z", "noexecstack", "--version-script=versions"]
        for command in (
            ["as", "names.s", "-o", "names.o"],
            ["ld", *linking, f"-soname={library.name}", "names.o", "-o", library],
        ):
            subprocess.run(command, check=True, cwd=scratch)
