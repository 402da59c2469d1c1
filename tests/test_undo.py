"""The notice after a dismissal, the ways back, and opening the settings files."""

import pytest

from wire import Wire
from zici.settings.files import personal_file

BUTTONS = {"window": {"showMessage": {}, "showDocument": {"support": True}}}
OWN = "# mine\nsensitivity = 0.5\n"


@pytest.fixture
def wire(command, tmp_path):
    with Wire(command, tmp_path) as wire:
        yield wire


def choose(wire, title):
    (action,) = [action for action in wire.actions() if title in action["title"]]
    assert wire.execute(action["command"], *action["arguments"])["result"] is None


def press(wire, notice, title):
    wire.send(id=notice["id"], result={"title": title})


def message(wire):
    return wire.next("window/showMessage")["params"]["message"]


def test_each_dismissal_names_its_file_and_is_undone_by_its_button(wire, tmp_path):
    (file := tmp_path / "zici.toml").write_text(OWN)
    wire.initialize(BUTTONS)
    wire.open()
    wire.diagnostics(1)
    for title in ("project's words", "my words", "Ignore", "Switch off"):
        choose(wire, title)  # which returns before the notice is answered
        wire.diagnostics(0)
        notice = wire.next("window/showMessageRequest")
        assert "zici.toml" in notice["params"]["message"]
        assert notice["params"]["actions"] == [{"title": "Undo"}, {"title": "Open"}]
        press(wire, notice, "Undo")
        assert "Undid" in message(wire)
        wire.diagnostics(1)
        assert file.read_text() == OWN and not personal_file().exists()


def test_an_earlier_notice_undoes_only_its_own_change_and_only_once(wire, tmp_path):
    wire.initialize(BUTTONS, locale="zh-CN")
    notices = []
    for word in ("高心", "希忘", "[a](command:b)"):
        wire.execute("zici.addWord", wire.uri, word, "project")
        notices.append(wire.next("window/showMessageRequest"))
    assert "](" not in notices[2]["params"]["message"]
    wire.execute("zici.undo")
    assert "已撤销" in message(wire)
    press(wire, notices[2], "撤销")
    assert "没有可以撤销" in message(wire)
    press(wire, notices[0], "撤销")
    assert "已撤销" in message(wire)
    saved = (tmp_path / "zici.toml").read_text(encoding="utf-8")
    assert "希忘" in saved and "高心" not in saved
    press(wire, notices[1], "打开")
    assert wire.next("window/showDocument")["params"]["uri"] == (tmp_path / "zici.toml").as_uri()


def test_open_is_offered_only_if_the_editor_can_and_an_open_notice_holds_nothing_up(wire):
    wire.initialize({"window": {"showMessage": {}}})
    wire.execute("zici.addWord", wire.uri, "高心", "project")
    assert wire.next("window/showMessageRequest")["params"]["actions"] == [{"title": "Undo"}]
    wire.request("shutdown")
    wire.send(method="exit")
    assert (wire.status(), wire.log()) == (0, "")


@pytest.mark.parametrize(("capabilities", "editor"), [({}, "other"), (BUTTONS, "Neovim")])
def test_without_buttons_a_code_action_is_the_way_back(wire, tmp_path, capabilities, editor):
    wire.initialize(capabilities, clientInfo={"name": editor})
    wire.open()
    wire.diagnostics(1)
    choose(wire, "Ignore")
    assert message(wire) == "zici: Ignored this finding in zici.toml. Undo: code actions"
    wire.diagnostics(0)
    choose(wire, "Undo")
    wire.diagnostics(1)
    assert not (tmp_path / "zici.toml").exists()
    assert not any("Undo" in action["title"] for action in wire.actions())


def test_the_settings_files_open_when_missing_and_when_faulty(wire, tmp_path):
    def opened(scope):
        arguments = {"command": "zici.openSettings", "arguments": [wire.uri, scope]}
        wire.send(id=scope, method="workspace/executeCommand", params=arguments)
        asked = wire.next("window/showDocument")
        wire.send(id=asked["id"], result={"success": True})
        assert wire.answer_to(scope)["result"] is None
        return asked["params"]["uri"]

    wire.initialize(BUTTONS)
    assert opened("personal") == personal_file().as_uri() and personal_file().exists()
    (shared := tmp_path / "pyproject.toml").write_text("[tool.zici]\nprofile = 1")
    assert opened("project") == shared.as_uri()
    shared.write_text("[tool.other]")
    assert opened("project") == (tmp_path / "zici.toml").as_uri()
