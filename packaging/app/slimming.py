"""Makes the Linux app smaller, with binutils."""

import platform
import re
import shutil
import subprocess
import tempfile
from collections import defaultdict
from importlib.metadata import files
from pathlib import Path

import packed

# Only these: stripping can break a library whose wheel has patched its search path.
WITH_SYMBOLS = (
    *("libpython*", "python3*/lib-dynload/*", "llvmlite/binding/*.so", "typst/*.so"),
    *("chardet/*.so", "pypdfium2_raw/*.so", "numba/**/*.so"),
)
# OpenCV will not load without these video codecs, though writerid never calls them.
NEVER_CALLED = ("libavcodec", "libavformat", "libavutil", "libswscale", "libaom", "libdav1d")
OPENED_BY_NAME = ("libpython", packed.ZSTANDARD)
JUMP = {"x86_64": "jmp {}@PLT", "aarch64": "b {}"}


def slim(contents: Path) -> None:
    _replace_links(contents)
    opencv = contents / "cv2" / "cv2.abi3.so"
    # It does call its own libavif, to ask whether a file is AVIF. Pillow's decodes those that are.
    avif = [contents / name for name in _needed_by(opencv) if name.startswith("libavif")]
    for name in {name for library in (opencv, *avif) for name in _needed_by(library)}:
        if name.startswith(NEVER_CALLED):
            _hollow_out(contents / name)
        elif name.startswith("libopenblas"):
            _forward(contents / name, opencv, _copy_scipys_openblas(contents))
    _remove_unneeded(contents)
    _run("strip", *(path for pattern in WITH_SYMBOLS for path in contents.glob(pattern)))
    for pattern in packed.LIBRARIES:
        (library,) = contents.glob(pattern)
        packed.pack(library)


def _hollow_out(library: Path) -> None:
    """Leaves a library with the same names in it, and none of the code."""
    names_in: dict[str, list[str]] = defaultdict(list)
    for _, kind, symbol in map(str.split, _run("nm", "-D", "--defined-only", library).splitlines()):
        name, _, version = symbol.partition("@@")
        if kind != "A" and "@" not in name:
            names_in[version].append(name)
    source = "".join(f".globl {name}\n{name}:\n" for names in names_in.values() for name in names)
    versions = "".join(f"{v} {{ {'; '.join(names)}; }};\n" for v, names in names_in.items() if v)
    _assemble(library, f".data\n{source}.zero 64\n", versions)


def _copy_scipys_openblas(contents: Path) -> Path:
    """It is half the size of OpenCV's. NumPy's will not do, since it takes wider integers."""
    for file in files("scipy"):
        if file.parent.name == "scipy.libs" and not (contents / file.name).exists():
            shutil.copy(file.locate(), contents)
    (library,) = contents.glob("libscipy_openblas-*")
    return library


def _forward(library: Path, caller: Path, openblas: Path) -> None:
    """Leaves a library that passes each of the caller's calls on to SciPy's OpenBLAS."""
    called = _symbols(caller, "--undefined-only") & _symbols(library, "--defined-only")
    jump = JUMP[platform.machine()]
    source = "".join(
        f".globl {name}\n.type {name}, %function\n{name}:\n{jump.format(f'scipy_{name}')}\n"
        for name in sorted(called)
    )
    _assemble(library, f".text\n{source}", "", "--no-undefined", openblas)


def _symbols(library: Path, which: str) -> set[str]:
    return {line.split()[-1] for line in _run("nm", "-D", which, library).splitlines()}


def _assemble(library: Path, source: str, versions: str, *options: object) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "names.s").write_text(source)
        Path(scratch, "versions").write_text(versions or "{ *; };")
        linking = "-shared", "-z", "noexecstack", "--version-script=versions"
        _run("as", "names.s", "-o", "names.o", cwd=scratch)
        name = f"-soname={library.name}"
        _run("ld", *linking, name, "names.o", *options, "-o", library, cwd=scratch)


def _replace_links(contents: Path) -> None:
    """A copy to a memory stick or a zip file would turn each link into a second library."""
    for link in [path for path in contents.iterdir() if path.is_symlink()]:
        link.resolve().replace(link)
    for library in contents.glob("*.libs/*"):
        library.replace(contents / library.name)


def _remove_unneeded(contents: Path) -> None:
    """Libraries that only something left out or hollowed out had asked for."""
    unneeded = {path.name: path for path in contents.glob("lib*.so*")}
    waiting = [path for path in contents.rglob("*.so*") if path not in unneeded.values()]
    waiting += [unneeded.pop(name) for name in list(unneeded) if name.startswith(OPENED_BY_NAME)]
    while waiting:
        names = _needed_by(waiting.pop())
        waiting += [unneeded.pop(name) for name in names if name in unneeded]
    for library in unneeded.values():
        library.unlink()


def _needed_by(library: Path) -> list[str]:
    return re.findall(r"NEEDED +(\S+)", _run("objdump", "--private-headers", library))


def _run(*words: object, cwd: str | None = None) -> str:
    return subprocess.check_output(list(map(str, words)), cwd=cwd, text=True)
