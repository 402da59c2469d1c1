import os
import subprocess
import sys

import pytest

from editor import Editor
from zici import Checker


@pytest.fixture(scope="session")
def command():
    """How to start zici. ZICI_COMMAND points the tests at an installed copy."""
    installed = os.environ.get("ZICI_COMMAND")
    return [installed] if installed else [sys.executable, "-m", "zici"]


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
