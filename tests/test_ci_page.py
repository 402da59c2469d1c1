"""The commands of docs/ci.md, in the order in which a reader runs them."""

import re
import shlex
from pathlib import Path

from project import FILLER, HOPE, RAIN, Project

CHECKOUT = Path(__file__).parent.parent
PAGE = (CHECKOUT / "docs/ci.md").read_text(encoding="utf-8")


def blocks(language):
    return "".join(re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL))


def jobs_and_hooks():
    """The arguments that GitHub Actions and pre-commit would give to zici."""
    steps = re.findall(r"run: zici (.*)", blocks("yaml").replace("$GITHUB_BASE_REF", "main"))
    hooks = (CHECKOUT / ".pre-commit-hooks.yaml").read_text(encoding="utf-8")
    entry = re.search(r"id: zici\n.*?entry: zici ([^\n]*)", hooks, re.DOTALL)[1]
    options = re.findall(r"args: \[(.*)\]", blocks("yaml"))
    assert len(steps) == len(options) == 2
    commits = [[*entry.split(), *given.split(", "), "docs/a.md"] for given in options]
    return [*map(shlex.split, steps), *commits]


def test_the_page_leads_to_a_build_that_fails_only_on_new_findings(tmp_path, command):
    project = Project(tmp_path, command)
    project.write("docs/a.md", f"{HOPE}\n\n{RAIN}\n\n{FILLER}")
    project.write("vendor/b.md", HOPE)
    project.commit()
    project.write("zici.toml", blocks("toml"))
    for line in blocks("sh").splitlines():
        program, *arguments = shlex.split(line, comments=True)
        if program == "zici":
            assert project.zici(*arguments)[0] == int("# exits 1" in line), line
        elif program == "git":
            project.git(*arguments)
        else:
            assert line.startswith(("python3.14 -m venv ", 'pip install "git+'))
    project.git("diff", "--exit-code", "HEAD")
    project.git("update-ref", "refs/remotes/origin/main", "HEAD")
    for addition, status in (("It is a fine day.", 0), (HOPE, 1)):
        project.write("docs/a.md", f"{addition}\n\n{project.read('docs/a.md')}")
        for arguments in jobs_and_hooks():
            code, out, err = project.zici(*arguments)
            assert (code, "希忘" in out, "strong" in out) == (status, bool(status), False), err
