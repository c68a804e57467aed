"""The one way to import the deployment libraries, because they report to their makers unless told not to."""

import importlib
import importlib.util
import os
from functools import cache
from typing import Any

from mao_yolo.core.errors import UserError

_NO_TELEMETRY = {"OPENVINO_TELEMETRY_OPTOUT": "1", "NNCF_CI": "1", "ORT_DISABLE_TELEMETRY": "1"}
"""Each library reads its variable as it is imported, and then neither sends nor stores anything."""


def installed(package: str) -> bool:
    return importlib.util.find_spec(package) is not None


def require(package: str) -> Any:
    """Import `openvino`, `onnxruntime` or `nncf` with its telemetry off, or say how to install it."""
    if not installed(package):
        raise UserError(f"This needs {package}, which is not installed: pip install {package}")
    os.environ.update(_NO_TELEMETRY)
    return importlib.import_module(package)


@cache
def openvino_core() -> Any:
    """Return the process's one `openvino.Core`.

    On some CPUs each core swaps in a signal stack of its own, and puts the one before back when it is
    freed. Two that go in the wrong order leave a freed stack, and the next signal crashes the process.
    """
    return require("openvino").Core()
