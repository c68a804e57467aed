"""Ready models: makers' weights files, `*_coco` configs and `coco`.

Each is turned into a checkpoint of ours once, and cached, so that later runs open it without torch.
"""

import atexit
import hashlib
import shutil
import zipfile
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp

from mao_yolo.core.files import cache_dir
from mao_yolo.core.model_files import model_kind
from mao_yolo.runtime.checkpoints import require_full_install

COCO = "yolov5_n_coco"
"""The config that `coco` stands for."""
_CACHE_FOLDER = "ready-2"
"""A checkpoint opens in every later release. So this changes only if the conversion does."""


def is_ready_name(model: Path) -> bool:
    """Say whether a model is `coco` or a `*_coco` config. A data set's folder of that name hides neither."""
    if model.suffix == ".py":
        return model.stem.endswith("_coco")
    is_name = len(model.parts) == 1 and (model.name == "coco" or model.name.endswith("_coco"))
    return is_name and not (model.is_file() or (model / "model.xml").is_file())


def _is_our_checkpoint(path: Path) -> bool:
    """Look for the format's name among the bytes of the file's pickle, which is not unpickled."""
    with suppress(OSError, StopIteration, zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        pickled = next(name for name in archive.namelist() if name.endswith("/data.pkl"))
        return b"mao-yolo checkpoint" in archive.read(pickled)
    return False


def is_ready(model: Path) -> bool:
    """Say whether a model is a ready one's name, or a weights file that is no checkpoint of ours."""
    return is_ready_name(model) or (model_kind(model) == "checkpoint" and not _is_our_checkpoint(model))


def _cache_entry(model: Path) -> Path:
    folder = cache_dir() / _CACHE_FOLDER
    if not model.is_file():
        return folder / f"{model.stem}.pth"
    with model.open("rb") as file:
        return folder / hashlib.file_digest(file, "sha256").hexdigest()[:32] / f"{model.stem}.pth"


def find_model(model: Path) -> Path:
    """Return the checkpoint of a ready model, and any other model's path as it is."""
    if not is_ready(model):
        return model
    is_config = is_ready_name(model)
    source = Path(COCO) if is_config and model.name == "coco" else model
    if _is_our_checkpoint(entry := _cache_entry(source)):
        return entry
    require_full_install(f"{model} is not an exported model. {'It' if is_config else 'A checkpoint'}")

    from mao_yolo.engine import ready

    checkpoint = ready.from_config(source) if is_config else ready.from_file(source)
    try:
        checkpoint.save(entry)
    except OSError:  # a cache that cannot be written only costs time
        atexit.register(shutil.rmtree, folder := mkdtemp(), ignore_errors=True)
        checkpoint.save(entry := Path(folder, entry.name))
    return entry
