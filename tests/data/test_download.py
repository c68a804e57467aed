import hashlib
import io
import tarfile
import zipfile
from dataclasses import replace

import pytest

from data.folders import SIZE, kitti, make
from data.loopback import serve
from mao_yolo.core.errors import UserError
from mao_yolo.data import open_dataset
from mao_yolo.data.archives import unpack
from mao_yolo.data.publishers import PUBLISHED


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(files):
    """None stands for a link."""
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content or "")
            if content is None:
                member.type, member.linkname = tarfile.SYMTYPE, ".."
            archive.addfile(member, io.BytesIO(content or b""))
    return buffer.getvalue()


def test_kitti_arrives_ready_to_use(tmp_path, cli, monkeypatch):
    picture = (make(tmp_path, {"a.png": SIZE}) / "a.png").read_bytes()
    files = {
        "devkit_object.zip": zipped(
            {"mapping/train_rand.txt": "1", "mapping/train_mapping.txt": "day drive 0"}
        ),
        "data_object_label_2.zip": zipped({"training/label_2/000000.txt": kitti("Car")}),
        "data_object_image_2.zip": zipped(
            {f"{half}/image_2/000000.png": picture for half in ("training", "testing")}
        ),
    }
    with serve(files) as server:
        archives = tuple(
            replace(one, url=f"{server.url}/{one.name}", sha256=hashlib.sha256(files[one.name]).hexdigest())
            for one in PUBLISHED["kitti"].archives
        )
        monkeypatch.setitem(PUBLISHED, "kitti", replace(PUBLISHED["kitti"], archives=archives))
        assert "CC BY-NC-SA" in cli("download", "kitti", "--dry-run")["terms"]
        assert server.ranges == []
        for _ in range(2):
            cli("download", "kitti", "--out", tmp_path / "kitti")
            (tmp_path / "kitti/archives/devkit_object.zip").unlink(missing_ok=True)
        assert len(server.ranges) == 3
    (record,) = open_dataset(tmp_path / "kitti").split("train").annotations
    assert (record.names, record.group, record.size_wh) == (("Car",), "drive", SIZE)
    assert not (tmp_path / "kitti/testing").exists()


def test_files_that_are_there_stay(tmp_path):
    make(tmp_path, {"a.tar": tarred({"x/old": b"theirs", "x/new": b"theirs"}), "out/x/old": "mine"})
    unpack(tmp_path / "a.tar", tmp_path / "out")
    assert {path.name: path.read_text() for path in (tmp_path / "out/x").iterdir()} == {
        "old": "mine",
        "new": "theirs",
    }


@pytest.mark.parametrize(
    ("name", "build", "message"),
    [
        ("a.tar", lambda _: tarred({"../escaped": b"x"}), "leads out"),
        ("a.tar", lambda top: tarred({f"{top}/escaped": b"x"}), "leads out"),
        ("a.tar", lambda _: tarred({"up": None, "up/escaped": b"x"}), "is a link"),
        ("a.zip", lambda _: zipped({"..\\escaped": b"x"}), "leads out"),
        ("a.zip", lambda _: zipped({"zeros": bytes(10**6)}), "100 times its size"),
        ("a.zip", lambda _: zipped({"x": b"x"})[:-5], "damaged"),
    ],
)
def test_unsafe_archives_are_refused(tmp_path, name, build, message):
    make(tmp_path, {name: build(tmp_path)})
    with pytest.raises(UserError, match=message):
        unpack(tmp_path / name, tmp_path / "out")
    assert [path.name for path in tmp_path.iterdir()] == [name]
