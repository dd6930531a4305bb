"""Strokes as bytes that compress well: each point is its difference from the one before."""

import zlib

import numpy as np

from writerid_gui.ink.strokes import Strokes, corner

_FINENESS = 4
"""Places are stored to this fraction of a pixel."""
_MOST_BYTES = 10**8


def packed(strokes: Strokes, every: int = 1) -> bytes:
    """Every so many points, moved so that none has a negative coordinate."""
    spine, normals = strokes.spine[::every], strokes.normals[::every]
    places = np.rint((spine - corner(spine)) * _FINENESS).astype(np.int64)
    turns = np.rint(np.arctan2(*normals.T) * 128 / np.pi).astype(np.int64)
    fields = np.vstack([*places.T, turns, strokes.mark_numbers[::every]])
    return np.diff(fields, prepend=0).astype("<u2").tobytes()


def unpacked(data: bytes, step: float) -> Strokes:
    """The strokes that `packed` made these bytes of."""
    fields = np.frombuffer(data, "<u2").reshape(4, -1).cumsum(axis=1, dtype=np.uint16)
    turns = fields[2].view(np.int16) * np.float32(np.pi / 128)
    spine = np.column_stack([fields[0], fields[1]]) / np.float32(_FINENESS)
    return Strokes(spine, np.column_stack([np.sin(turns), np.cos(turns)]), step, fields[3])


def compressed(strokes: Strokes) -> bytes:
    """All the points, packed for keeping."""
    return zlib.compress(packed(strokes), 1)


def decompressed(data: bytes, step: float) -> Strokes:
    """The strokes that `compressed` made these bytes of."""
    return unpacked(zlib.decompressobj().decompress(data, _MOST_BYTES), step)
