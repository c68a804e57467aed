"""Runs Python in a new process without the ten seconds that importing torch and OpenMMLab takes.

The process has those libraries and `mao_yolo.compat`, and nothing else of this package or of the tests. A
test of what is imported, or in which order, needs `subprocess` instead.
"""

import gc
import os
import runpy
import sys
import tempfile
from pathlib import Path
from subprocess import CompletedProcess


def python(*words, cwd=".", check=True):
    """Like `subprocess.run([sys.executable, *words], capture_output=True, text=True)`."""
    from mao_yolo.studies.processes import process_context

    words = list(map(str, words))
    with tempfile.TemporaryDirectory() as folder:
        outputs = [Path(folder, name) for name in ("stdout", "stderr")]
        arguments = words, Path(cwd).absolute(), dict(os.environ), outputs
        process = process_context().Process(target=_run, args=arguments)
        process.start()
        try:
            process.join(timeout=900)
        finally:
            process.kill()
        done = CompletedProcess(words, process.exitcode, *(each.read_text("utf-8") for each in outputs))
    assert not (check and done.returncode != 0), done.stdout + done.stderr
    return done


def _run(words, cwd, environment, outputs):
    gc.freeze()
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(environment)
    for descriptor, path in enumerate(outputs, 1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT), descriptor)
    first, *rest = words
    sys.path.insert(0, str(cwd if first in ("-c", "-m") else Path(first).absolute().parent))
    sys.argv = rest if first in ("-c", "-m") else words
    if first == "-c":
        exec(rest[0], {"__name__": "__main__"})
    elif first == "-m":
        runpy.run_module(rest[0], run_name="__main__", alter_sys=True)
    else:
        runpy.run_path(first, run_name="__main__")
