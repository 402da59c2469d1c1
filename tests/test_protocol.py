"""The life cycle, the errors and the capabilities, as the specification gives them."""

import json
import subprocess

import pytest

from editor import PATIENCE, WATCHED
from wire import LITERALS, SLIP, Wire

PARSE_ERROR, INVALID_REQUEST, NO_METHOD, INVALID_PARAMS = -32700, -32600, -32601, -32602
NOT_INITIALIZED = -32002
LONG = SLIP + "".join(f"这是第{n}句话。" for n in range(50_000))


@pytest.fixture
def wire(command, tmp_path):
    with Wire(command, tmp_path) as wire:
        yield wire


def hover(uri="untitled:1", line=0):
    return {"textDocument": {"uri": uri}, "position": {"line": line, "character": 4}}


def code(answer):
    return answer["error"]["code"]


@pytest.mark.parametrize("initialized", [False, True])
def test_exit_without_shutdown_is_a_failure(wire, initialized):
    if initialized:
        wire.initialize()
    wire.send(method="exit")
    assert (wire.status(), wire.log()) == (1, "")


def test_only_initialize_is_served_before_it_and_only_exit_after_shutdown(wire):
    wire.open()
    for method in ("textDocument/hover", "shutdown", "no/such"):
        assert code(wire.request(method, hover())) == NOT_INITIALIZED
    assert code(wire.request("initialize", {"capabilities": 5})) == INVALID_PARAMS
    wire.initialize()
    assert code(wire.request("initialize", {"capabilities": {}})) == INVALID_REQUEST
    assert wire.request("shutdown", {})["result"] is None
    wire.open()
    for method in ("textDocument/hover", "shutdown", "initialize"):
        assert code(wire.request(method, hover())) == INVALID_REQUEST
    wire.send(method="exit", params={})
    assert (wire.status(), wire.unread, wire.log()) == (0, [], "")


def test_each_bad_message_has_its_error_and_the_server_goes_on(wire):
    wire.initialize()
    for params in (None, {}, [], "x", hover(line=-1), hover(line="x"), hover(uri=None)):
        assert code(wire.request("textDocument/hover", params)) == INVALID_PARAMS, params
    for call in (["no.such"], ["zici.addWord"], ["zici.addWord", 1, 2, 3], ["zici.undo", 1]):
        assert code(wire.execute(*call)) == INVALID_PARAMS, call
    assert code(wire.execute("zici.switchOffRule", wire.uri, "no-such")) == INVALID_PARAMS
    for method in ("no/such", "$/unknown", "textDocument/rename", "textDocument/didOpen", "exit"):
        assert code(wire.request(method, {})) == NO_METHOD, method
    for body in (b"{", b"", b'"\xff"'):
        wire.write(body)
        assert code(wire.answer_to(None)) == PARSE_ERROR, body
    for body in (b"[]", b"5", b"{}", b'{"jsonrpc": "2.0", "id": {}, "method": "shutdown"}'):
        wire.write(body)
        assert code(wire.answer_to(None)) == INVALID_REQUEST, body
    wire.write(b'{"id": "old", "method": "shutdown"}')
    assert code(wire.answer_to("old")) == INVALID_REQUEST
    for method in ("textDocument/didOpen", "textDocument/didChange", "$/cancelRequest", "no/such"):
        wire.send(method=method, params={})
    wire.send(id="never asked", result=None)
    wire.open()
    wire.diagnostics(1)
    assert wire.unread == [] and "Traceback" not in wire.log()


def test_an_editor_may_refuse_every_request(wire):
    workspace = {"configuration": True, "didChangeWatchedFiles": {"dynamicRegistration": True}}
    wire.initialize({"workspace": workspace, "window": {"workDoneProgress": True}})
    wire.open(LONG)
    for _ in range(3):
        asked = wire.take(lambda message: "id" in message)
        wire.send(id=asked["id"], error={"code": NO_METHOD, "message": "no"})
    wire.request("shutdown")
    assert "$/progress" not in [message["method"] for message in wire.unread]
    assert wire.log() == ""


@pytest.mark.parametrize("polite", [True, False])
def test_quitting_during_progress_sends_nothing_more(tmp_path, polite):
    with Wire(WATCHED, tmp_path) as wire:
        wire.initialize({"window": {"workDoneProgress": True}})
        wire.open(LONG)
        wire.send(id=wire.next("window/workDoneProgress/create")["id"], result=None)
        wire.next("$/progress")
        (tmp_path / "hold").touch()  # the check's thread now never ends
        if polite:
            wire.request("shutdown")
            wire.unread.clear()
            wire.send(method="exit")
        else:
            wire.process.stdin.close()
        assert (wire.status(), wire.log()) == (0, "")
        assert not (polite and wire.unread)


def test_the_server_leaves_when_nobody_reads_it(command):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "shutdown"}).encode()
    with subprocess.Popen([*command, "serve"], **pipes) as process:
        process.stdout.close()
        process.stdin.write(b"content-length: %d\r\n\r\n%s" % (len(body), body))
        process.stdin.flush()
        assert (process.wait(PATIENCE), process.stderr.read()) == (0, b"")


def test_a_client_that_declares_nothing_gets_the_plainest_forms(wire):
    assert wire.initialize()["codeActionProvider"] is True
    wire.open()
    assert "codeDescription" not in wire.diagnostics(1)[0]
    actions = wire.actions()
    assert all(action.keys() == {"title", "command", "arguments"} for action in actions)
    assert actions[0]["command"] == "zici.addWord"  # it could not apply a fix
    shown = wire.request("textDocument/hover", hover(wire.uri))["result"]["contents"]
    assert shown["kind"] == "plaintext" and "*" not in shown["value"]


def test_a_client_without_action_literals_fixes_by_a_command(wire):
    wire.initialize({"workspace": {"applyEdit": True}})
    wire.open()
    (found,) = wire.diagnostics(1)
    fix = wire.actions()[0]
    assert wire.execute(fix["command"], *fix["arguments"])["result"] is None
    edit = wire.next("workspace/applyEdit")["params"]["edit"]
    assert edit == {"changes": {wire.uri: [{"range": found["range"], "newText": "高兴"}]}}

    change = {"textDocument": {"uri": wire.uri, "version": 2}, "contentChanges": [{"text": "好"}]}
    wire.send(method="textDocument/didChange", params=change)
    wire.execute(fix["command"], *fix["arguments"])
    assert "the text has changed" in wire.next("window/showMessage")["params"]["message"]
    assert "workspace/applyEdit" not in [message["method"] for message in wire.unread]


def test_action_literals_have_only_the_declared_fields(wire):
    provided = wire.initialize({"textDocument": {"codeAction": LITERALS}})["codeActionProvider"]
    assert provided["codeActionKinds"] == ["quickfix"]
    wire.open()
    wire.diagnostics(1)
    fix = wire.actions()[0]
    assert fix.keys() == {"title", "kind", "diagnostics", "edit"}
    assert "codeDescription" not in fix["diagnostics"][0]
