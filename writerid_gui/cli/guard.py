"""Keeps every command's outputs off its inputs, and off anybody else's files."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from writerid_gui.cli.path_arguments import inputs_of, outputs_of
from writerid_gui.errors import WriterIdError


def declare(parser: ArgumentParser) -> None:
    """Call once a command has all its arguments."""
    outputs = outputs_of(parser)
    parser.set_defaults(output_options=outputs, input_options=inputs_of(parser))
    if outputs:
        parser.add_argument(
            "--overwrite",
            action="store_true",
            help="let an output replace a file that is not writerid's own draft or export",
        )


@contextmanager
def guarded(arguments: Namespace) -> Iterator[None]:
    """Refuses a bad output before any work is done, and holds for each write in the block."""
    if not arguments.output_options:
        yield
        return
    from writerid_gui.store.outputs import check_output, output_terms

    outputs = _paths(arguments, arguments.output_options)
    inputs = _paths(arguments, arguments.input_options)
    with output_terms(
        inputs=inputs,
        overwrite=outputs if arguments.overwrite else (),
        how_to_insist=", or add --overwrite",
    ):
        named = [os.path.normcase(os.path.realpath(path)) for path in (*outputs, *inputs)]
        for output, name in zip(outputs, named, strict=False):
            check_output(output)
            if named.count(name) > 1:
                raise WriterIdError(f"{output} is named twice. An output needs a file of its own.")
        yield


def _paths(arguments: Namespace, names: list[str]) -> list[Path]:
    values = (getattr(arguments, name, None) for name in names)
    return [
        Path(word)
        for value in values
        for word in (value if isinstance(value, list) else [value])
        if word and isinstance(word, str | Path)
    ]
