"""A user's folder of pages, which may be a git repository."""

import json
import os
import subprocess

HAPPY, HOPE, RAIN = "我今天很高心。", "我希忘你能来。", "The strong rain fell."
FILLER = "".join(f"Line number {n} is here.\n\n" for n in range(8))


class Project:
    def __init__(self, folder, command):
        self.folder, self._command = folder, command
        self.environment = os.environ | {
            "GIT_CONFIG_GLOBAL": os.devnull,
            "GIT_CONFIG_NOSYSTEM": "1",
            "GIT_CEILING_DIRECTORIES": str(folder.parent),
        }
        for role in ("AUTHOR", "COMMITTER"):
            self.environment |= {f"GIT_{role}_NAME": "A", f"GIT_{role}_EMAIL": "a@example.com"}

    def write(self, name, text, encoding="utf-8"):
        (path := self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode(encoding))

    def read(self, name):
        return (self.folder / name).read_bytes().decode()

    def _run(self, command, inside=".", **options):
        folder = self.folder / inside
        return subprocess.run(
            command, cwd=folder, env=self.environment, capture_output=True, timeout=120, **options
        )

    def git(self, *arguments):
        self._run(["git", *arguments], check=True)

    def commit(self):
        if not (self.folder / ".git").exists():
            self.git("init", "--initial-branch=main")
        self.git("add", "--all")
        self.git("commit", "-m", "Edit")

    def zici(self, *arguments, inside="."):
        done = self._run([*self._command, *arguments], inside, input=b"")
        return done.returncode, done.stdout.decode(), done.stderr.decode()

    def found(self, *arguments, inside="."):
        """The path and line of each finding."""
        code, out, err = self.zici("check", "--format", "json", *arguments, inside=inside)
        assert code < 2, err
        places = [(row["path"].replace(os.sep, "/"), row["line"]) for row in json.loads(out)]
        assert code == bool(places)
        return sorted(places)
