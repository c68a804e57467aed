"""The `mao-yolo` command.

Each public module of this package is one command. Its docstring is the help, `add_arguments` declares
the flags, and `run` does the work, prints for people and returns what `--json` prints. Heavy imports
go inside `run`, so that no command pays for another's.
"""

import argparse
import atexit
import gc
import importlib
import json
import os
import pkgutil
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, redirect_stdout
from typing import NoReturn

from mao_yolo.core.errors import UserError
from mao_yolo.core.version import __version__


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """The message repeats misplaced arguments, and an address among them may hold a password."""
        super().error(re.sub(r"://\S+", "://***", message))


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="mao-yolo", description="Train, test and run small-object detectors.")
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for found in pkgutil.iter_modules(__path__):
        if found.name.startswith("_"):
            continue
        module = importlib.import_module(f"{__name__}.{found.name}")
        about = module.__doc__ or ""
        command = commands.add_parser(found.name, help=about.partition("\n")[0], description=about)
        module.add_arguments(command)
        command.add_argument("--json", action="store_true", help="print one JSON object on standard output")
        command.add_argument("--debug", action="store_true", help="show an error's traceback")
        command.set_defaults(run=module.run)
    return parser


@contextmanager
def _all_output_to_stderr() -> Iterator[None]:
    """Also moves what compiled libraries and child processes print."""
    sys.stdout.flush()
    kept = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        sys.stdout.flush()
        os.dup2(kept, 1)
        os.close(kept)


def _drop_unwritable_output() -> None:
    """Python would try once more as it exits, and complain."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status.

    A command may return None, as all but the first process of a distributed run do, to print no JSON.
    A result whose `complete` is false is printed, but the status is 1.
    """
    # Read as torch loads. Its idle threads otherwise spin so long that two jobs on the same cores both crawl.
    os.environ.setdefault("GOMP_SPINCOUNT", "10000")
    # Searching torch's and OpenMMLab's million objects for garbage costs seconds at the start and the end.
    gc.set_threshold(10_000)
    atexit.register(gc.freeze)
    args = build_parser().parse_args(argv)
    try:
        with _all_output_to_stderr() if args.json else nullcontext():
            result = args.run(args)
        if args.json and result is not None:
            print(json.dumps(result, allow_nan=False))
        sys.stdout.flush()
    except BrokenPipeError:  # the reader has left, as `head` does
        _drop_unwritable_output()
        return 141
    except (UserError, OSError) as error:
        if args.debug:
            raise
        _drop_unwritable_output()
        print(f"error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        return 130
    return 1 if isinstance(result, dict) and result.get("complete") is False else 0
