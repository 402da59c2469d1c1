import json
from urllib.parse import unquote

import pytest

TEXT = "<script>x</script> & 😀\r\n🎉我今天很高心。The strong\nrain fell."


@pytest.fixture
def report(run, tmp_path):
    (tmp_path / "a, 100% 信.txt").write_bytes(TEXT.encode())

    def report(*options):
        code, out, err = run("check", "--format", *options)
        assert (code, err) == (1, "")
        return out

    return report


def test_github(report):
    first, second = report("github").splitlines()
    place = "file=a%2C 100%25 信.txt,line=2,endLine=2,col=6,endColumn=7,title=zici zh-selection"
    assert first.startswith(f"::warning {place}::a, 100%25 信.txt:2:6: “高心”")
    assert "line=2,endLine=3,title" in second


def test_sarif(report):
    log = json.loads(report("sarif"))
    (own,) = log["runs"]
    result = own["results"][0]
    location = result["locations"][0]["physicalLocation"]
    assert (log["version"], own["columnKind"]) == ("2.1.0", "unicodeCodePoints")
    assert location["artifactLocation"]["uri"].isascii()
    assert unquote(location["artifactLocation"]["uri"]) == "a, 100% 信.txt"
    assert location["region"] == {"startLine": 2, "startColumn": 6, "endLine": 2, "endColumn": 8}
    (change,) = result["fixes"][0]["artifactChanges"][0]["replacements"]
    assert change == {"deletedRegion": location["region"], "insertedContent": {"text": "高兴"}}
    rules = {rule["id"]: rule for rule in own["tool"]["driver"]["rules"]}
    assert rules.keys() == {"zh-selection", "en-adjective-noun"}
    for rule in rules.values():
        assert all(rule[part]["text"] for part in ("shortDescription", "fullDescription", "help"))
        assert len(rule["fullDescription"]["text"]) <= 1024  # GitHub's limit
