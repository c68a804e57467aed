"""Where the public data sets come from, and on what terms.

The SHA-256 sums and the sizes are those that TensorFlow Datasets records for the same files.
"""

from dataclasses import dataclass
from pathlib import Path

from mao_yolo.core.downloads import fetch
from mao_yolo.data.archives import unpack


@dataclass(frozen=True)
class Archive:
    url: str
    sha256: str
    size_bytes: int
    into: str = ""
    """The sub-folder to unpack it in."""
    prefix: str = ""
    """Only the files below this are unpacked."""

    @property
    def name(self) -> str:
        return self.url.rpartition("/")[2]


@dataclass(frozen=True)
class PublishedDataset:
    terms: str
    archives: tuple[Archive, ...]


_VOC = "https://thor.robots.ox.ac.uk/pascal/VOC"
_KITTI = "https://s3.eu-central-1.amazonaws.com/avg-kitti"

PUBLISHED = {
    "voc": PublishedDataset(
        "PASCAL VOC 2007 and 2012, by Everingham, Van Gool, Williams, Winn and Zisserman.\n"
        "The images come from Flickr, and Flickr's terms of use apply to them.\n"
        "See https://www.robots.ox.ac.uk/~vgg/projects/pascal/VOC/",
        (
            Archive(
                f"{_VOC}/voc2007/VOCtrainval_06-Nov-2007.tar",
                "7d8cd951101b0957ddfd7a530bdc8a94f06121cfc1e511bb5937e973020c7508",
                460_032_000,
            ),
            Archive(
                f"{_VOC}/voc2007/VOCtest_06-Nov-2007.tar",
                "6836888e2e01dca84577a849d339fa4f73e1e4f135d312430c4856b5609b4892",
                451_020_800,
            ),
            Archive(
                f"{_VOC}/voc2012/VOCtrainval_11-May-2012.tar",
                "e14f763270cf193d0b5f74b169f44157a4b0c6efa708f4dd0ff78ee691763bcb",
                1_999_639_040,
            ),
        ),
    ),
    "kitti": PublishedDataset(
        "The KITTI object benchmark, by Geiger, Lenz and Urtasun (CVPR 2012).\n"
        "Licence CC BY-NC-SA 3.0: credit the authors, no commercial use, share alike.\n"
        "See http://www.cvlibs.net/datasets/kitti/",
        (
            Archive(
                f"{_KITTI}/devkit_object.zip",
                "ce0b76b69c0c5f89690a0d65b7302bbbdb962a0c7e8aba6efc7050d1b04b4cf1",
                63_794,
                into="devkit",
            ),
            Archive(
                f"{_KITTI}/data_object_label_2.zip",
                "4efc76220d867e1c31bb980bbf8cbc02599f02a9cb4350effa98dbb04aaed880",
                5_601_213,
            ),
            Archive(
                f"{_KITTI}/data_object_image_2.zip",
                "351c5a2aa0cd9238b50174a3a62b846bc5855da256b82a196431d60ff8d43617",
                12_569_945_557,
                prefix="training/",  # the other half has no labels
            ),
        ),
    ),
}


def fetch_and_unpack(published: PublishedDataset, folder: Path) -> None:
    """Fetch the archives into `folder/archives` and unpack them. Called again, it does only what is left."""
    for archive in published.archives:
        file = folder / "archives" / archive.name
        done = file.with_name(f".{file.name}.unpacked")
        if not done.exists():
            fetch(archive.url, file, checksum=f"sha256:{archive.sha256}")
            unpack(file, folder / archive.into, archive.prefix)
            done.touch()
