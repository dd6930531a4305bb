"""Decoding in child processes, so that a file that crashes or hangs a decoder costs only itself."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue

import msgspec
import numpy as np

from writerid_gui.arrays import Bytes
from writerid_gui.errors import UnreadableFileError
from writerid_gui.scans import limits
from writerid_gui.scans.decoding import decoder_for
from writerid_gui.scans.page import Page

if sys.platform == "win32":
    from multiprocessing.connection import PipeConnection as Connection
else:
    from multiprocessing.connection import Connection

_CHUNK = 1 << 18  # small messages, so that no copy holds the GIL for long
_MAX_MEMORY = 6 << 30


class _Request(msgspec.Struct):
    number: int | None
    """The page to decode, or None to count them."""
    size: int | None
    """Of the file that follows, or None to use the last one again."""


class _Reply(msgspec.Struct):
    error: str = ""
    pages: int = 0
    shape: tuple[int, ...] = ()
    dpi: float | None = None
    is_symbol_coded: bool = False


class _Child:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")  # forking a threaded program is unsafe
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(theirs,), daemon=True)
        self.process.start()
        theirs.close()
        self._data: bytes | None = None

    def ask(self, data: bytes, number: int | None) -> tuple[_Reply, Bytes]:
        is_new = data is not self._data
        self.pipe.send_bytes(msgspec.json.encode(_Request(number, len(data) if is_new else None)))
        if is_new:
            _send(self.pipe, memoryview(data))
            self._data = data
        if not self.pipe.poll(limits.MAX_SECONDS):
            raise TimeoutError
        reply = msgspec.json.decode(self.pipe.recv_bytes(), type=_Reply)
        pixels = np.empty(reply.shape or 0, np.uint8)
        _receive(self.pipe, pixels.reshape(-1).data)
        return reply, pixels

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


class IsolatedDecoder:
    """Keeps one child for each thread that is decoding at the same time."""

    def __init__(self) -> None:
        self._idle: SimpleQueue[_Child] = SimpleQueue()
        self._idle.put(_Child())

    def count_pages(self, data: bytes) -> int:
        return self._ask(data, None)[0].pages

    def decode(self, data: bytes, number: int) -> Page:
        reply, pixels = self._ask(data, number)
        return Page(pixels, reply.dpi, is_symbol_coded=reply.is_symbol_coded)

    def _ask(self, data: bytes, number: int | None) -> tuple[_Reply, Bytes]:
        try:
            with self._child() as child:
                reply, pixels = child.ask(data, number)
        except TimeoutError:
            raise UnreadableFileError(
                f"Decoding was stopped after {limits.MAX_SECONDS:g} seconds. "
                "The file is probably damaged."
            ) from None
        except (EOFError, OSError):
            raise UnreadableFileError(
                "The file crashed its decoder. It is probably damaged."
            ) from None
        if reply.error:
            raise UnreadableFileError(reply.error)
        return reply, pixels

    @contextmanager
    def _child(self) -> Iterator[_Child]:
        try:
            child = self._idle.get_nowait()
        except Empty:
            child = _Child()
        if not child.process.is_alive():  # not the next file's fault
            child = _Child()
        try:
            yield child
        except BaseException:
            child.stop()
            raise
        self._idle.put(child)


if sys.platform == "win32":

    def _send(pipe: Connection, buffer: memoryview) -> None:
        for start in range(0, len(buffer), _CHUNK):
            pipe.send_bytes(buffer[start : start + _CHUNK])

    def _receive(pipe: Connection, buffer: memoryview) -> None:
        for start in range(0, len(buffer), _CHUNK):
            pipe.recv_bytes_into(buffer, start)

else:  # Bare bytes, since a message would be copied twice more on arrival.

    def _send(pipe: Connection, buffer: memoryview) -> None:
        while buffer:
            buffer = buffer[os.write(pipe.fileno(), buffer) :]

    def _receive(pipe: Connection, buffer: memoryview) -> None:
        while buffer:
            if not (count := os.readv(pipe.fileno(), [buffer])):
                raise EOFError
            buffer = buffer[count:]


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl+C means
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a core dump would hold the page
        with suppress(ValueError):  # a lower limit is already in force
            resource.setrlimit(resource.RLIMIT_DATA, (_MAX_MEMORY, _MAX_MEMORY))
    data = b""
    decoder_for(data)  # loads Pillow before the first file arrives
    with suppress(EOFError, OSError):  # the parent has gone
        while True:
            request = msgspec.json.decode(pipe.recv_bytes(), type=_Request)
            if request.size is not None:
                buffer = bytearray(request.size)
                _receive(pipe, memoryview(buffer))
                data = bytes(buffer)
                del buffer
            _answer(pipe, data, request.number)


def _answer(pipe: Connection, data: bytes, number: int | None) -> None:
    pixels: Bytes = np.empty(0, np.uint8)
    try:
        if number is None:
            reply = _Reply(pages=decoder_for(data).count_pages(data))
        else:
            page = decoder_for(data).decode(data, number)
            pixels = page.pixels
            reply = _Reply(shape=pixels.shape, dpi=page.dpi, is_symbol_coded=page.is_symbol_coded)
    except UnreadableFileError as error:
        reply = _Reply(error=str(error))
    except MemoryError:
        reply = _Reply(error="There is not enough memory to decode the file.")
    pipe.send_bytes(msgspec.json.encode(reply))
    _send(pipe, pixels.reshape(-1).data)
