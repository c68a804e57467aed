import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageOps

from mao_yolo import api
from mao_yolo.core.errors import UserError
from mao_yolo.core.images import IMAGE_SUFFIXES, image_size, read_image, to_bgr, write_image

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


@pytest.mark.parametrize(
    ("suffix", "dtype", "ground", "warm"),
    [
        (".png", np.uint16, 7440, 7660),
        (".tif", np.uint16, 7440, 7660),
        (".pnm", np.uint16, 200, 4095),
        (".tif", np.int16, -300, 50),
        (".tif", np.float32, 18.5, 36.6),
        (".tif", np.float64, -0.002, 0.001),
    ],
)
@pytest.mark.parametrize("channels", [1, 3])
def test_measurements_in_a_narrow_range_stay_visible(tmp_path, suffix, dtype, ground, warm, channels):
    pixels = np.full((40, 60, channels), ground, dtype)
    pixels[10:20, 10:20], pixels[30:] = warm, ground + (warm - ground) / 5
    write_image(path := tmp_path / f"a{suffix}", pixels)
    image = read_image(path)
    assert (image.dtype, image.shape, image_size(path)) == (np.uint8, (40, 60, 3), (60, 40))
    assert image[[0, 15, 35], 15].tolist() == [[0] * 3, [255] * 3, [51] * 3]
    np.testing.assert_array_equal(to_bgr(path.read_bytes()), image)
    if channels == 1 and dtype != np.float64:
        np.testing.assert_array_equal(to_bgr(Image.open(path)), image)


def test_dead_pixels_and_missing_values_do_not_flatten_an_image(tmp_path):
    pixels = np.tile(np.linspace(7400, 7600, 200, dtype=np.float32), (100, 1))
    pixels[0, :3] = 0, 65535, np.nan
    write_image(tmp_path / "a.tif", pixels)
    assert np.ptp(read_image(tmp_path / "a.tif")[1:]) == pytest.approx(255 / 3, abs=2)


@pytest.mark.parametrize("top", [1, 255])
def test_a_photo_in_floats_keeps_its_colours(tmp_path, top):
    write_image(tmp_path / "a.tif", RGB[..., ::-1].astype(np.float32) * (top / 255))
    assert_shows(tmp_path / "a.tif", Image.fromarray(RGB))


@pytest.mark.parametrize("missing", [2, 40])
def test_a_jpeg_without_its_last_bytes_is_used_with_a_warning(tmp_path, capfd, missing):
    write_image(path := tmp_path / "a.jpg", np.random.default_rng(0).integers(0, 256, (64, 96, 3), np.uint8))
    whole = read_image(path)
    (tmp_path / "a.txt").write_text("0 .5 .5 .5 .5")
    (tmp_path / "classes.txt").write_text("car")
    assert api.check(tmp_path).notes == []
    path.write_bytes(path.read_bytes()[:-missing])
    np.testing.assert_allclose(read_image(path)[:40].astype(int), whole[:40], atol=2)
    checked = api.check(tmp_path)
    assert (checked.usable, [problem.kind for problem in checked.problems]) == (True, ["cut-image"])
    assert capfd.readouterr().err == ""
