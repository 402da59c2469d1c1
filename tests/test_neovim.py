"""Real Neovim, set up with the README's own snippet."""

import json
import os
import re
import shutil
import subprocess
import sysconfig
import tomllib
from pathlib import Path

import pytest

HERE = Path(__file__).parent


def has_neovim():
    probe = ["nvim", "--clean", "--headless", "+if has('nvim-0.11') | quit | else | cquit | endif"]
    return shutil.which("nvim") and subprocess.run(probe, timeout=60).returncode == 0


@pytest.mark.skipif(not os.environ.get("CI") and not has_neovim(), reason="needs Neovim 0.11")
@pytest.mark.parametrize(("name", "line_end"), [("我的 信.txt", "\n"), ("notes.md", "\r\n")])
def test_type_see_the_squiggle_and_apply_the_fix(run, tmp_path, name, line_end):
    readme = (HERE.parent / "README.md").read_text(encoding="utf-8")
    snippet = re.search("```lua\n(.*?)```", readme, re.S)[1]
    snippet = snippet.replace("/path/to/zici", HERE.parent.as_posix())
    (tmp_path / "init.lua").write_text(snippet, "utf-8")
    (tmp_path / name).write_bytes(f"你好。{line_end}".encode())
    installed = os.environ.get("ZICI_COMMAND")
    scripts = Path(installed).parent if installed else sysconfig.get_path("scripts")
    environment = os.environ | {
        "PATH": f"{scripts}{os.pathsep}{os.environ['PATH']}",
        "LC_ALL": "C.UTF-8",
        "XDG_STATE_HOME": str(tmp_path / "state"),
    }
    command = ["nvim", "--clean", "-n", "--headless", "-l", HERE / "neovim.lua", name]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, timeout=240)
    assert done.returncode == 0, done.stderr.decode()

    seen = json.loads(done.stdout)
    assert (seen["underlined"], seen["first_fix"]) == ("高心", "Change to “高兴”")
    assert seen["hover"] == "高心 gāo xīn → **高兴 gāo xìng**"
    assert seen["why"] == seen["message"]
    assert seen["notice"] == "zici: Added “高心” to zici.toml. Undo: :ZiciUndo"
    assert not seen["left_behind"]
    assert tomllib.loads(seen["settings"]) == {"words": ["高心"]}
    (saved,) = json.loads(run("check", "--format", "json", f"typed-{name}")[1])
    assert (saved["text"], saved["message"]) == (seen["underlined"], seen["message"])
    assert (tmp_path / name).read_bytes().decode() == f"你好。{line_end}🎉 我今天很高兴{line_end}"
