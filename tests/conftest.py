import os
import shutil
import subprocess
import sys
import warnings

import pytest

from editor import Editor
from zici import Checker, ModelError
from zici.inference.encoders.download import configure_client
from zici.inference.encoders.recipe import sources, weights_path
from zici.inference.models import model_files

configure_client()  # before any test imports transformers


@pytest.fixture(autouse=True)
def no_personal_files(monkeypatch, tmp_path_factory):
    """Keep the developer's own second opinion and settings out of the tests."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("ZICI_CACHE_DIR", str(home / "cache"))
    monkeypatch.setenv("ZICI_CONFIG_DIR", str(home / "config"))


@pytest.fixture(scope="session")
def command():
    """How to start zici. ZICI_COMMAND points the tests at an installed copy."""
    installed = os.environ.get("ZICI_COMMAND")
    return [installed] if installed else [sys.executable, "-m", "zici"]


def without_the_hub(error):
    """CI expects the encoders. Elsewhere the tests that need them are skipped, with a warning."""
    message = f"THE SECOND OPINION IS NOT TESTED: {error}"
    if os.environ.get("CI"):
        pytest.fail(message, pytrace=False)
    warnings.warn(message, stacklevel=1)
    pytest.skip(message)


@pytest.fixture(scope="session")
def published(tmp_path_factory):
    """A folder with the published encoders, through the hub's cache."""
    folder = tmp_path_factory.mktemp("published")
    for source in sources(model_files()):
        try:
            cached = weights_path(source, None)
        except ModelError as error:
            without_the_hub(error)
        (own := weights_path(source, folder)).parent.mkdir()
        shutil.copyfile(cached, own)
    yield folder
    shutil.rmtree(folder)


@pytest.fixture(scope="session")
def installed(command, published, tmp_path_factory):
    """A cache folder in which `zici models install` has run."""
    folder = tmp_path_factory.mktemp("cache")
    environment = os.environ | {"ZICI_CACHE_DIR": str(folder)}
    subprocess.run([*command, "models", "install"], env=environment, check=True, timeout=600)
    return folder


@pytest.fixture
def full(installed, no_personal_files, monkeypatch):
    monkeypatch.setenv("ZICI_CACHE_DIR", str(installed))


@pytest.fixture
def run(command, tmp_path):
    def run(*arguments, given=b"", **environment):
        done = subprocess.run(
            [*command, *map(str, arguments)],
            input=given,
            capture_output=True,
            cwd=tmp_path,
            env=os.environ | environment,
            timeout=120,
        )
        return done.returncode, done.stdout.decode(), done.stderr.decode()

    return run


@pytest.fixture
def check():
    return Checker().check


@pytest.fixture
async def start(command, tmp_path):
    """Start real server processes, and stop them after the test."""
    editors = []

    async def start(command=command, **options):
        editors.append(Editor())
        await editors[-1].begin([*command, "serve"], tmp_path, **options)
        return editors[-1]

    yield start
    for editor in editors:
        await editor.finish()
