import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageOps

from mao_yolo.core.errors import UserError
from mao_yolo.core.images import IMAGE_SUFFIXES, image_size, read_image, write_image

COLOURS = np.array(
    [[[200, 30, 30], [30, 200, 30], [30, 30, 200]], [[250] * 3, [10] * 3, [200, 200, 30]]], np.uint8
)
RGB = COLOURS.repeat(16, axis=0).repeat(16, axis=1)


def assert_shows(path, picture):
    """Compares the middles of the patches, which compression leaves nearly alone."""
    expected = np.asarray(picture.convert("RGB"))[..., ::-1]
    image = read_image(path)
    assert (image.shape, image.dtype, image_size(path)) == (expected.shape, np.uint8, picture.size)
    np.testing.assert_allclose(image[8::16, 8::16].astype(int), expected[8::16, 8::16], atol=12)


@pytest.mark.parametrize("suffix", sorted(IMAGE_SUFFIXES))
def test_every_suffix(tmp_path, suffix):
    picture = Image.fromarray(RGB)
    picture.save(path := tmp_path / f"图 片{suffix.upper()}")
    assert_shows(path, picture)
    assert_shows(path.rename(tmp_path / "misnamed.jpg"), picture)


@pytest.mark.parametrize(
    ("mode", "suffix"),
    [
        *((mode, ".png") for mode in ("1", "L", "LA", "P", "RGBA")),
        *((m, s) for m in ("L", "CMYK") for s in (".jpg", ".tif")),
    ],
)
def test_every_mode(tmp_path, mode, suffix):
    picture = Image.fromarray(RGB).convert(mode)
    picture.save(path := tmp_path / f"a{suffix}")
    assert_shows(path, picture)


@pytest.mark.parametrize("suffix", [".png", ".tif"])
@pytest.mark.parametrize("pixels", [RGB, RGB[..., 0]], ids=["colour", "grey"])
def test_16_bits(tmp_path, suffix, pixels):
    write_image(path := tmp_path / f"a{suffix}", np.atleast_3d(pixels)[..., ::-1].astype(np.uint16) * 257)
    assert_shows(path, Image.fromarray(pixels))


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".webp", ".tif", ".avif"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_exif_orientation(tmp_path, suffix, orientation):
    picture = Image.fromarray(RGB)
    picture.getexif()[0x0112] = orientation
    Image.fromarray(RGB).save(path := tmp_path / f"a{suffix}", exif=picture.getexif().tobytes())
    assert_shows(path, ImageOps.exif_transpose(picture))


def test_a_broken_exif_block_is_passed_over(tmp_path):
    Image.fromarray(RGB).save(tmp_path / "a.jpg", exif=b"Exif\0\0nonsense")
    assert_shows(tmp_path / "a.jpg", Image.fromarray(RGB))


def test_real_rotated_pictures_come_out_alike(real_data):
    upright, *turned = (read_image(path) for path in sorted((real_data / "odd-files/exif").glob("*.jpg")))
    assert [np.abs(image[::9, ::9] - upright[::9, ::9].astype(int)).mean() < 5 for image in turned] == [
        True
    ] * 3


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".bmp", ".tif", ".webp"])
@pytest.mark.filterwarnings("ignore:Corrupt EXIF")
@pytest.mark.parametrize("share", [0, 0.01, 0.7])
def test_cut_off_files_are_named(tmp_path, suffix, share):
    write_image(
        path := tmp_path / f"cut{suffix}", np.random.default_rng(0).integers(0, 256, (64, 64, 3), np.uint8)
    )
    path.write_bytes(path.read_bytes()[: int(path.stat().st_size * share)])
    with pytest.raises(UserError, match=f"cut{suffix}: not a readable image"):
        read_image(path)


@pytest.mark.parametrize("read", [read_image, image_size])
def test_missing_and_huge_files_are_refused(tmp_path, read):
    with pytest.raises(UserError, match="No such file"):
        read(tmp_path / "a.png")
    write_image(tmp_path / "a.png", RGB)
    data = (tmp_path / "a.png").read_bytes()
    header = b"IHDR" + struct.pack(">II", 20000, 20000) + data[24:29]
    (tmp_path / "a.png").write_bytes(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])
    with pytest.raises(UserError, match="20000x20000 pixels; the limit is 250 million"):
        read(tmp_path / "a.png")
