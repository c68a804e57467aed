"""Reads other projects' checkpoints without running them.

Ultralytics pickles whole models, and mmengine its log buffers, so torch's safe mode refuses both.
Here every class or function that a file names, except those that rebuild tensors, becomes an inert
record. Nothing is imported, and the file's own project need not be installed.
"""

import pickle
import zipfile
from collections import Counter, OrderedDict
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import torch

from mao_yolo.core.errors import UserError

_ALLOWED = {
    ("collections", "Counter"): Counter,
    ("collections", "OrderedDict"): OrderedDict,
    ("torch", "Size"): torch.Size,
    ("torch._utils", "_rebuild_tensor_v2"): torch._utils._rebuild_tensor_v2,
    ("torch._utils", "_rebuild_parameter"): lambda tensor, *ignored: tensor,
}


class Record(dict):
    """Stands for any object; its attributes become items."""

    def __new__(cls, *args: Any, **kwargs: Any) -> "Record":
        return super().__new__(cls)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__()

    def __call__(self, *args: Any, **kwargs: Any) -> "Record":
        return Record()

    def __setstate__(self, state: Any) -> None:
        if isinstance(state, dict):
            self.update(state)

    def extend(self, items: Any) -> None:
        """Lets list-like objects unpickle."""


class _Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        # A class of its own for each name, since a pickle can set attributes on what it is given.
        return _ALLOWED.get((module, name)) or type("Record", (Record,), {})


_INERT_PICKLE = SimpleNamespace(
    __name__="inert", Unpickler=_Unpickler, load=lambda file, **options: _Unpickler(file, **options).load()
)


def load_inert(path: Path, map_location: Any = "cpu") -> Any:
    """What `torch.load` would return, with a `Record` for every object that is not plain data."""
    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                if any(name.endswith("/constants.pkl") for name in archive.namelist()):
                    raise ValueError("TorchScript, which torch.load would run")
        return torch.load(path, map_location, pickle_module=_INERT_PICKLE, weights_only=False)
    except Exception as error:  # damage can surface as almost anything
        raise UserError(f"{path} is cut off, damaged or not a checkpoint or weights file.") from error
