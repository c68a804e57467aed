"""The kinds of model file, and the stored format of an export."""

import hashlib
import json
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from mao_yolo.core.card import ModelCard
from mao_yolo.core.errors import UserError
from mao_yolo.core.files import atomic_write, last_checkpoint

VERSION = 2
METADATA_KEY = "mao_yolo"
"""The key of `ExportMetadata`, in ONNX's metadata and in OpenVINO's runtime information."""
INPUTS, OUTPUTS = ("canvas", "score_thr"), ("boxes", "scores")
"""The names of an exported graph's tensors."""
CANVAS_AXES = ("height", "width")
"""The names of the canvas's sides, in a graph that takes any."""
_UNSEALED = "mao-yolo-sha256:" + "0" * 64
_CHECKSUM = re.compile(rb"mao-yolo-sha256:[0-9a-f]{64}")


@dataclass(frozen=True)
class ExportMetadata:
    """What an export stores beside its graph, so that it runs with no other file."""

    card: ModelCard
    dtype: str = "float32"
    """Either float32 or int8."""

    def without_paths(self) -> Self:
        """Return a copy that names no folder of the machine that trained the model."""
        data = replace(self.card.data, root=None, images=None)
        return replace(self, card=replace(self.card, data=data))

    def to_json(self) -> str:
        """Return the text to store. `seal` fills in its checksum once the files are written."""
        stored = {"version": VERSION, "checksum": _UNSEALED, "dtype": self.dtype}
        return json.dumps(stored | self.card.to_dict())

    @classmethod
    def from_json(cls, text: str | None, path: Path) -> Self:
        """Parse the text stored in the export at `path`. Pass None if it had no such entry."""
        if text is None:
            raise UserError(f"{path} does not describe itself, so it was not made by `mao-yolo export`.")
        try:
            stored = json.loads(text)
            if stored["version"] not in range(1, VERSION + 1):
                raise UserError(
                    f"{path} has format version {stored['version']}, and this release reads up to {VERSION}. "
                    "Export it again, or upgrade mao-yolo."
                )
            if stored["version"] == 1 and stored["mapping"]["kind"] == "focus":
                stored["mapping"]["fixed"] = True  # its graph takes one size
            return cls(ModelCard.from_dict(stored), stored["dtype"])
        except (KeyError, TypeError, ValueError) as error:
            raise UserError(f"{path} has a damaged description: {error!r}.") from error


def export_files(path: Path, kind: str) -> list[Path]:
    """List an export's files, the graph first. OpenVINO's two lie in a folder, unless an .xml is named."""
    if kind == "onnx":
        return [path]
    graph = path if path.suffix == ".xml" else path / "model.xml"
    return [graph, graph.with_suffix(".bin")]


def _checksum(graph: bytes, weights: list[Path]) -> bytes:
    """Hash an export whose own checksum is all zeros. An XML graph may have either kind of line ending."""
    digest = hashlib.sha256(graph.replace(b"\r\n", b"\n") if weights else graph)
    for file in weights:
        digest.update(file.read_bytes())
    return f"mao-yolo-sha256:{digest.hexdigest()}".encode()


def seal(path: Path, kind: str) -> None:
    """Store the checksum of a new export's files in its metadata."""
    file, *weights = export_files(path, kind)
    graph = file.read_bytes()
    with atomic_write(file) as sealed:
        sealed.write(graph.replace(_UNSEALED.encode(), _checksum(graph, weights)))


def check_seal(path: Path, kind: str) -> bool:
    """Raise a `UserError` if an export's files do not match its checksum. Return whether it has one."""
    file, *weights = export_files(path, kind)
    graph = file.read_bytes()
    if not (stored := _CHECKSUM.search(graph)):
        return False
    if stored[0] != _checksum(graph.replace(stored[0], _UNSEALED.encode()), weights):
        raise UserError(
            f"{path} is damaged: it does not match its checksum. Copy or export it again. "
            'If you edited it on purpose, delete "checksum" from its metadata.'
        )
    return True


def model_kind(path: Path) -> str:
    """Return `checkpoint`, `onnx` or `openvino`. Raise a `UserError` if there is no model at the path."""
    if not path.exists():
        raise UserError(f"There is no model {path}.")
    if path.is_dir() or path.suffix == ".xml":
        if last := last_checkpoint(path):
            raise UserError(f"{path} is a run's folder. Name a checkpoint in it, such as {last}.")
        for file in export_files(path, "openvino"):
            if not file.is_file():
                raise UserError(f"{path} is not a whole OpenVINO model: there is no {file}.")
        return "openvino"
    with path.open("rb") as content:
        starts_as_onnx = content.read(1) == b"\x08"  # the protobuf tag of its first field
    return "onnx" if starts_as_onnx or path.suffix == ".onnx" else "checkpoint"
