"""`zici models install`, against a stand-in for the hub."""

import os
import signal
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from editor import PATIENCE
from zici.inference.encoders.recipe import sources
from zici.inference.models import model_files

SLIP = "我今天很高心。".encode()
FILES = sources(model_files())
BY_PATH = {f"/{file.repository}/resolve/{file.revision}/{file.name}": file for file in FILES}


class Handler(BaseHTTPRequestHandler):
    """Serves only the pinned revisions. With no folder, it sends a file's start and then stalls."""

    def do_HEAD(self):
        self.server.headers.append(self.headers)
        file = BY_PATH.get(self.path) if not self.server.refusing else None
        self.send_response(200 if file else 403)
        self.send_header("Content-Length", str(file.size if file else 0))
        if file:
            self.send_header("ETag", file.sha256)
            self.send_header("X-Repo-Commit", file.revision)
        self.end_headers()
        return file

    def do_GET(self):
        if not (file := self.do_HEAD()):
            return
        self.server.sent.append(file)
        if self.server.folder:
            own = self.server.folder / file.repository.partition("/")[2] / file.name
            self.wfile.write(own.read_bytes())
        else:
            self.wfile.write(bytes(100_000))
            self.server.sending.set()
            self.server.over.wait(PATIENCE)

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(monkeypatch, tmp_path):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.refusing, server.folder, server.headers, server.sent = False, None, [], []
    server.sending, server.over = threading.Event(), threading.Event()
    threading.Thread(target=server.serve_forever, daemon=True).start()
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setenv("HF_HOME", str(tmp_path / "hub"))
    yield server
    server.over.set()
    server.shutdown()
    server.server_close()


def test_no_token_is_sent_and_a_damaged_file_is_fetched_again(published, run, hub, tmp_path):
    hub.folder, damaged = published, FILES[-1]
    snapshot = f"models--{damaged.repository.replace('/', '--')}/snapshots/{damaged.revision}"
    (cached := tmp_path / "hub/hub" / snapshot).mkdir(parents=True)
    (cached / damaged.name).write_bytes(b"damaged")
    (tmp_path / "hub/token").write_text("hf_stored")
    code, _, err = run("models", "install", HF_TOKEN="hf_secret")
    assert (code, hub.sent) == (0, FILES), err
    assert not any("Authorization" in headers or "hf_s" in str(headers) for headers in hub.headers)
    percents = [int(line[:-1]) for line in err.splitlines() if line.endswith("%")]
    assert percents == sorted(percents) and len(percents) > 20 and percents[-1] == 100
    assert run("check", "--models", "full", "-", given=SLIP)[0] == 1


def test_a_refused_download_names_the_other_ways_and_leaves_a_working_product(run, hub):
    hub.refusing = True
    code, _, err = run("models", "install")
    assert code == 2 and "Traceback" not in err
    assert all(words in err for words in ("could not download", "HF_ENDPOINT", "--from"))
    assert run("check", "-", given=SLIP)[::2] == (1, "")


def test_a_timeout_of_many_years_still_reaches_the_hub(run, hub):
    hub.refusing = True
    _, _, err = run("models", "install", HF_HUB_ETAG_TIMEOUT="1500000000")
    assert hub.headers, err


@pytest.mark.skipif(os.name == "nt", reason="sends a POSIX signal")
def test_an_interrupted_download_leaves_a_working_product(run, command, hub):
    process = subprocess.Popen(
        [*command, "models", "install"],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert hub.sending.wait(PATIENCE)
    process.send_signal(signal.SIGINT)
    err = process.communicate(timeout=PATIENCE)[1]
    assert process.returncode == 130 and "interrupted" in err and "Traceback" not in err
    assert run("check", "-", given=SLIP)[::2] == (1, "")
