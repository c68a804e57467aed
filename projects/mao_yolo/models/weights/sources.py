"""What `--pretrained` can name."""

from pathlib import Path
from typing import Any, NamedTuple

from mao_yolo.core.downloads import fetch
from mao_yolo.core.errors import UserError
from mao_yolo.core.files import cache_dir
from mao_yolo.models.weights.reading import Weights, read_weights

_ADVICE = "give it with --pretrained FILE"


class Download(NamedTuple):
    url: str
    sha256: str | None
    """The file's checksum, where it is known."""

    def fetch(self, advice: str = _ADVICE) -> Path:
        target = cache_dir() / "weights" / self.url.rpartition("/")[2]
        checksum = self.sha256 and f"sha256:{self.sha256}"
        return fetch(self.url, target, checksum=checksum, advice=advice)


class HubFile(NamedTuple):
    """A file that Hugging Face's own client fetches, with the user's cache, mirror and proxy settings."""

    repository: str
    filename: str
    sha256: str

    def fetch(self, advice: str = _ADVICE) -> Path:
        from huggingface_hub import hf_hub_download, hf_hub_url

        url = hf_hub_url(self.repository, self.filename)
        try:
            path = Path(hf_hub_download(self.repository, self.filename))
        except Exception as error:  # its HTTP library, and so its errors, change between releases
            raise UserError(
                f"Could not download {url}: {error}\nFetch it another way, and {advice}."
            ) from error
        return fetch(url, path, checksum=f"sha256:{self.sha256}")  # it is there, so this only checks it


def _ultralytics(size: str, sha256: str) -> Download:
    return Download(f"https://github.com/ultralytics/yolov5/releases/download/v7.0/yolov5{size}.pt", sha256)


def _openmmlab(folder: str, config: str, stamp: str, digits: str) -> Download:
    """The digits that end OpenMMLab's file names are not always the start of the file's checksum."""
    return Download(f"https://download.openmmlab.com/{folder}/{config}/{config}{stamp}-{digits}.pth", None)


_YOLOV5: dict[Any, Download | HubFile] = {
    (0.25, 0.33): _ultralytics("n", "4f180cf23ba0717ada0badd6c685026d73d48f184d00fc159c2641284b2ac0a3"),
    (0.5, 0.33): _ultralytics("s", "8b3b748c1e592ddd8868022e8732fde20025197328490623cc16c6f24d0782ee"),
    (0.75, 0.67): _ultralytics("m", "61d933360ba5a7733a36764996c800287d973889d875227f5beedd2473a97a56"),
    (1, 1): _ultralytics("l", "2f603b7354c25454d1270663a14d8ddc1eea98e5eebc1d84ce0c6e3150fa155f"),
    (1.25, 1.33): _ultralytics("x", "9f27a794fa0308e2606f90565164571d6f0a0ba18a3ce2e5e5d323b71c157859"),
}
_V6, _V8 = "yolov6_{}_syncbn_fast_8xb32-400e_coco", "yolov8_{}_syncbn_fast_8xb16-500e_coco"

PUBLISHED: dict[str, dict[Any, Download | HubFile]] = {
    "CSPBackbone": _YOLOV5,
    "YOLOv5CSPDarknet": _YOLOV5,
    "Darknet53": {
        (1, 1): _openmmlab("mmdetection/v2.0/yolo", "yolov3_d53_mstrain-416_273e_coco", "", "2b60fcd9")
    },
    "CSPDarknet53": {
        (1, 1): Download(
            "https://github.com/AlexeyAB/darknet/releases/download/darknet_yolo_v3_optimal/yolov4.weights",
            "e8a4f6c62188738d86dc6898d82724ec0964d0eb9d2ae0f0a9d53d65d108d562",
        )
    },
    "EfficientRep": {
        (0.25, 0.33): _openmmlab("mmyolo/v0/yolov6", _V6.format("n"), "_20221030_202726", "d99b2e82"),
        (0.5, 0.33): _openmmlab("mmyolo/v0/yolov6", _V6.format("s"), "_20221102_203035", "932e1d91"),
    },
    "YOLOv8CSPDarknet": {
        (0.25, 0.33): _openmmlab("mmyolo/v0/yolov8", _V8.format("n"), "_20230114_131804", "88c11cdb"),
        (0.5, 0.33): _openmmlab("mmyolo/v0/yolov8", _V8.format("s"), "_20230117_180101", "5aa5f0f1"),
    },
    "VGG16": {
        (1, 1): HubFile(
            "timm/vgg16.tv_in1k",
            "model.safetensors",
            "57b026918159a6bf9faf8405c3a551903768e7138989d9c6224a14227203fad8",
        )
    },
}
"""The downloads by backbone type, then by `widen_factor` and `deepen_factor`. All but VGG16's are COCO's."""


def published(model: dict[str, Any]) -> Download | HubFile:
    """The download for a config's `model`."""
    backbone = model["backbone"]["type"]
    sizes = PUBLISHED.get(backbone, {})
    # Our configs give the factors to the detector, and stock ones to the backbone.
    size = tuple(model["backbone"].get(key) or model.get(key, 1) for key in ("widen_factor", "deepen_factor"))
    if size not in sizes:
        others = f" (only at {', '.join(map(str, sizes))})" if sizes else ""
        raise UserError(
            f"No weights are published for {backbone} at widen_factor and deepen_factor {size}{others}. "
            "Add --pretrained none, or --pretrained FILE."
        )
    return sizes[size]


def own_file(choice: str) -> Path | None:
    """The file that `--pretrained` names, unless it says `coco` or `none`."""
    if choice.lower() in ("coco", "none"):
        return None
    if not Path(choice).is_file():
        raise UserError(f'There is no weights file {choice}. --pretrained takes a file, "coco" or "none".')
    return Path(choice)


def find_weights(choice: str, model: dict[str, Any]) -> Weights | None:
    """The weights for `--pretrained`: a file, `coco` for the model's published ones, or `none`."""
    if choice.lower() == "none":
        return None
    return read_weights(own_file(choice) or published(model).fetch())
