import hashlib
import shutil
import socket
import ssl
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from data.loopback import serve
from mao_yolo.core.downloads import fetch
from mao_yolo.core.errors import UserError
from mao_yolo.models.weights.sources import PUBLISHED

CONTENT = bytes(range(256)) * 40
SHA256 = f"sha256:{hashlib.sha256(CONTENT).hexdigest()}"


@pytest.fixture
def server():
    with serve({"file": CONTENT}) as server:
        yield server


@pytest.mark.parametrize(
    "checksum", [None, SHA256, SHA256[:15], f"md5:{hashlib.md5(CONTENT).hexdigest().upper()}"]
)
def test_a_file_is_fetched_once(server, tmp_path, checksum):
    for _ in range(2):
        assert fetch(f"{server.url}/file", tmp_path / "new/[file]", checksum=checksum).read_bytes() == CONTENT
    assert server.ranges == [None]


def test_callers_at_the_same_time_share_one_download(server, tmp_path):
    with ThreadPoolExecutor(3) as pool:
        paths = list(pool.map(lambda _: fetch(f"{server.url}/file", tmp_path / "file"), range(3)))
    assert (paths[0].read_bytes(), server.ranges) == (CONTENT, [None])


@pytest.mark.parametrize(
    ("resumes", "later"),
    [(True, CONTENT), (False, CONTENT), (True, CONTENT[::-1])],
    ids=["resumed", "restarted", "changed"],
)
def test_a_broken_download_goes_on(server, tmp_path, resumes, later):
    server.stop_at = 1000
    with pytest.raises(UserError, match="broke after 1,000 bytes"):
        fetch(f"{server.url}/file", tmp_path / "file")
    assert not (tmp_path / "file").exists()
    server.stop_at, server.resumes, server.files["file"] = None, resumes, later
    assert fetch(f"{server.url}/file", tmp_path / "file").read_bytes() == later
    assert server.ranges == [None, *["bytes=1000-"] * 5]


@pytest.mark.parametrize(("extra", "requests"), [(b"", 1), (b"too long", 2)])
def test_a_partial_file_that_lacks_nothing(server, tmp_path, extra, requests):
    (tmp_path / "file.partial").write_bytes(CONTENT + extra)
    assert fetch(f"{server.url}/file", tmp_path / "file", checksum=SHA256).read_bytes() == CONTENT
    assert len(server.ranges) == requests


def test_wrong_content_is_refused_and_a_users_file_kept(server, tmp_path):
    with pytest.raises(UserError, match="does not have the checksum"):
        fetch(f"{server.url}/file", tmp_path / "file", checksum="sha256:00000000")
    assert not list(tmp_path.glob("file*"))
    (tmp_path / "file").write_text("mine")
    with pytest.raises(UserError, match="Delete it"):
        fetch(f"{server.url}/file", tmp_path / "file", checksum=SHA256)
    assert (tmp_path / "file").read_text() == "mine"
    with pytest.raises(ValueError, match="8 or more digits"):
        fetch(f"{server.url}/file", tmp_path / "file", checksum="sha256:12")


def test_failures_say_what_to_do(server, tmp_path):
    with pytest.raises(UserError, match="404"):
        fetch(f"{server.url}/gone", tmp_path / "file")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(UserError, match=r"(?s)Could not download.*refused.*save it as"):
            fetch(f"http://127.0.0.1:{deaf.getsockname()[1]}/file", tmp_path / "file")


def test_a_busy_server_is_asked_again_but_not_for_ever(server, tmp_path):
    server.errors = [503, 429, 502]
    assert fetch(f"{server.url}/file", tmp_path / "file", checksum=SHA256).read_bytes() == CONTENT
    server.errors = [503] * 9
    with pytest.raises(UserError, match="503"):
        fetch(f"{server.url}/file", tmp_path / "other")
    assert len(server.ranges) == 4 + 5


def test_a_connection_that_keeps_breaking_is_resumed_in_one_call(server, tmp_path):
    server.most_bytes = 1000
    assert fetch(f"{server.url}/file", tmp_path / "file", checksum=SHA256).read_bytes() == CONTENT
    assert server.ranges == [None, *(f"bytes={start}-" for start in range(1000, 10_240, 1000))]


def test_the_digits_in_a_file_name_refuse_no_weights_and_errors_name_the_flag(server, tmp_path, monkeypatch):
    monkeypatch.setenv("MAO_YOLO_CACHE", str(tmp_path))
    published = PUBLISHED["Darknet53"][1, 1]
    name = published.url.rpartition("/")[2]
    local = published._replace(url=f"{server.url}/{name}")
    with pytest.raises(UserError, match=r"(?s)404.*--pretrained FILE"):
        local.fetch()
    server.files[name] = b"<html>Please log in</html>"
    with pytest.raises(UserError, match=r"(?s)a web page.*--pretrained FILE"):
        local.fetch()
    server.files[name] = CONTENT
    assert local.fetch().read_bytes() == CONTENT


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
@pytest.mark.parametrize("store", ["system", "certifi"])
def test_certificates_are_checked_against_both_stores(tmp_path, monkeypatch, store):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    words = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*words.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with serve({"file": CONTENT}, tls) as server:
        with pytest.raises(UserError, match="certificate verify failed"):
            fetch(f"{server.url}/file", tmp_path / "file")
        if store == "system":
            monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        else:
            monkeypatch.setattr("requests.utils.DEFAULT_CA_BUNDLE_PATH", str(certificate))
        assert fetch(f"{server.url}/file", tmp_path / "file").read_bytes() == CONTENT
