"""The Linux app keeps LLVM and Typst compressed, and expands each into memory when it is imported.

Nothing is written to disk. Each is compressed in pieces, so that all cores can expand it.
"""

import ctypes
import marshal
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from importlib.machinery import ExtensionFileLoader, ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path

LIBRARIES = LLVM, TYPST = "llvmlite/binding/libllvmlite.so", "typst/_typst.*so"
SUFFIX = ".packed"
ZSTANDARD = "libzstd.so.1"
PIECE = 4 << 20
LEVEL = 12


def pack(library: Path) -> None:
    data = library.read_bytes()
    pieces = [data[start : start + PIECE] for start in range(0, len(data), PIECE)]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        compressed = list(pool.map(lambda piece: _zstd("compress", piece, LEVEL), pieces))
    Path(f"{library}{SUFFIX}").write_bytes(marshal.dumps(compressed))
    library.unlink()


@cache
def expanded(contents: Path, pattern: str) -> str:
    """A path to the library, which lasts as long as this process."""
    (file,) = contents.glob(pattern + SUFFIX)
    pieces, memory = marshal.loads(file.read_bytes()), os.memfd_create(file.stem)

    def expand(place: int) -> None:
        os.pwrite(memory, _zstd("decompress", pieces[place]), place * PIECE)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(expand, range(len(pieces))))
    return f"/proc/self/fd/{memory}"


def _zstd(action: str, data: bytes, *level: int) -> memoryview:
    function, size = getattr(ctypes.CDLL(ZSTANDARD), f"ZSTD_{action}"), ctypes.c_size_t
    function.restype = ctypes.c_ssize_t
    room = ctypes.create_string_buffer(PIECE + PIECE // 64)  # for a piece that does not shrink
    if (length := function(room, size(len(room)), data, size(len(data)), *level)) < 0:
        raise ImportError("One of the app's libraries is damaged. Copy the app again.")
    return memoryview(room)[:length]


class _Importer:
    def __init__(self, contents: Path) -> None:
        self.contents = contents

    def find_spec(self, name: str, *_) -> ModuleSpec | None:
        if name == "typst._typst":
            path = expanded(self.contents, TYPST)
            return spec_from_file_location(name, path, loader=ExtensionFileLoader(name, path))
        if name == "llvmlite.binding":
            import llvmlite.utils

            llvmlite.utils.get_library_name = lambda: expanded(self.contents, LLVM)
        return None


def install(contents: Path) -> None:
    sys.meta_path.insert(0, _Importer(contents))
