import cv2
import numpy as np
import pytest
from PIL import Image

from mao_yolo.data.fingerprints import find_same, fingerprint, fingerprint_files, is_same, pack, stack, unpack


def scenery(seed, size_wh=(645, 483)):
    """A smooth picture that no other seed's resembles."""
    coarse = np.random.default_rng(seed).integers(0, 256, (9, 12, 3), np.uint8)
    return cv2.resize(coarse, size_wh, interpolation=cv2.INTER_CUBIC)


def saved(path, image, quality=95):
    cv2.imwrite(str(path), image, [cv2.IMWRITE_JPEG_QUALITY, quality] if path.suffix == ".jpg" else [])
    return path


@pytest.mark.parametrize(
    ("name", "size_wh", "quality"),
    [("a.jpg", None, 40), ("a.png", None, 0), ("a.jpg", (200, 150), 75), ("a.jpg", (640, 640), 75)],
)
def test_a_copy_is_found_however_it_was_saved(tmp_path, name, size_wh, quality):
    known = fingerprint_files([saved(tmp_path / f"{seed}.jpg", scenery(seed)) for seed in range(5)])
    copy = cv2.resize(scenery(3), size_wh) if size_wh else scenery(3)
    asked = [saved(tmp_path / name, copy, quality), saved(tmp_path / "new.jpg", scenery(9))]
    assert find_same(fingerprint_files(asked), known).tolist() == [3, -1]


def test_a_picture_that_its_exif_tag_turns_is_the_upright_one(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.fromarray(np.rot90(scenery(0)[..., ::-1])).save(tmp_path / "a.jpg", exif=exif)
    assert is_same(fingerprint_files([tmp_path / "a.jpg"]), stack([fingerprint(scenery(0))])).all()


def test_a_fixed_cameras_frames_are_different_pictures():
    frames = [cv2.rectangle(scenery(0), (x, 200), (x + 20, 250), (0, 0, 0), -1) for x in range(20, 600, 15)]
    prints = stack([fingerprint(frame) for frame in frames])
    assert (find_same(prints[::2], prints[1::2]) == -1).all()


def test_pictures_of_noise_differ_though_their_thumbnails_are_nearly_flat():
    noise = np.random.default_rng(0).integers(0, 256, (6, 480, 640, 3), np.uint8)
    prints = stack([fingerprint(each) for each in noise])
    assert find_same(prints, prints[:3]).tolist() == [0, 1, 2, -1, -1, -1]


def test_an_unreadable_file_matches_nothing(tmp_path):
    (tmp_path / "a.jpg").write_text("no picture")
    prints = fingerprint_files([tmp_path / "a.jpg", tmp_path / "gone.jpg", None])
    assert find_same(prints, prints).tolist() == [-1, -1, -1]


def test_the_search_finds_slightly_changed_copies_among_thousands_that_were_stored():
    rng = np.random.default_rng(0)
    known = stack([fingerprint(scenery(0))] * 5000)
    known[:, :256] = rng.integers(10, 240, (5000, 256))
    copies = known[::-1].copy()
    copies[:, :256] += rng.integers(0, 2, (5000, 256), np.uint8)
    assert find_same(copies, unpack(pack(known))).tolist() == list(range(4999, -1, -1))
    assert find_same(copies[:1], unpack(pack(stack([])))).tolist() == [-1]


@pytest.mark.parametrize("height", [1, 15, 160, 321, 322, 323, 645, 647])
def test_every_size_gives_the_same_ramp(height):
    ramp = np.linspace(0, 240, 2 * height + 1)[1::2].round().astype(np.uint8)
    picture = np.ascontiguousarray(np.broadcast_to(ramp[:, None, None], (height, 331, 3)))
    expected = np.arange(7.5, 240, 15) if height > 1 else np.full(16, 120)
    np.testing.assert_allclose(fingerprint(picture)[16:240:16], expected[1:-1], atol=1.5)
