import pytest

from zici import SettingsError
from zici.settings import Settings, project_settings


def test_the_nearest_file_that_is_about_zici_wins(tmp_path):
    inner = tmp_path / "a/b"
    inner.mkdir(parents=True)
    assert project_settings(inner) == Settings()
    (tmp_path / "pyproject.toml").write_text('[tool.zici]\nprofile = "paper1"')
    (inner / "pyproject.toml").write_text("[another tool's broken file")
    assert project_settings(inner) == Settings("paper1")
    (tmp_path / "a/zici.toml").write_bytes('\ufeffwords = ["字词"]\r\n'.encode())
    assert project_settings(inner) == Settings(words=frozenset({"字词"}))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"profil = 'default'", "unknown key 'profil'"),
        (b"profile = []", "profile must be one of"),
        (b"words = 'one'", "words must be a list"),
        (b"words = [1]", "words must be a list"),
        (b"words = [\n= ", "line 2"),
        ("words = ['字词']".encode("gb18030"), "save this file as UTF-8"),
    ],
)
def test_a_mistake_names_its_file_and_cause(tmp_path, content, message):
    (tmp_path / "zici.toml").write_bytes(content)
    with pytest.raises(SettingsError, match=f"zici.toml: .*{message}"):
        project_settings(tmp_path)
