"""A client that speaks raw JSON-RPC to a real server, and so can also break the rules."""

import json
import queue
import subprocess
import threading

from editor import PATIENCE

SLIP = "我今天很高心。"
LITERALS = {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}}


class Wire:
    def __init__(self, command, folder):
        self.folder, self.uri = folder, (folder / "a.txt").as_uri()
        self._log = folder / "log"
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(
                [*command, "serve"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                cwd=folder,
            )
        #: What has come, and has not been taken yet.
        self.unread = []
        self._arrivals, self._requests = queue.Queue(), 0
        self._reader = threading.Thread(target=self._read, daemon=True)

    def __enter__(self):
        self._reader.start()
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def _read(self):
        output = self.process.stdout
        while header := output.readline():
            while output.readline().strip():
                pass
            self._arrivals.put(json.loads(output.read(int(header.split(b":")[1]))))
        self._arrivals.put(None)

    def write(self, body):
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def send(self, **message):
        self.write(json.dumps({"jsonrpc": "2.0", **message}).encode())

    def take(self, wanted):
        """The first message that passes the test."""
        while not (found := next(filter(wanted, self.unread), None)):
            message = self._arrivals.get(timeout=PATIENCE)
            assert message, f"the server has left: {self.log()}"
            self.unread.append(message)
        self.unread.remove(found)
        return found

    def next(self, method):
        return self.take(lambda message: message.get("method") == method)

    def answer_to(self, request):
        return self.take(lambda message: "method" not in message and message["id"] == request)

    def request(self, method, params=None):
        self._requests += 1
        self.send(id=self._requests, method=method, params=params)
        return self.answer_to(self._requests)

    def initialize(self, capabilities=None, **params):
        params |= {"processId": None, "rootUri": self.folder.as_uri()}
        answer = self.request("initialize", params | {"capabilities": capabilities or {}})
        self.send(method="initialized", params={})
        return answer["result"]["capabilities"]

    def open(self, text=SLIP):
        item = {"uri": self.uri, "languageId": "plaintext", "version": 1, "text": text}
        self.send(method="textDocument/didOpen", params={"textDocument": item})

    def diagnostics(self, count):
        """The next diagnostics that are so many."""
        while True:
            found = self.next("textDocument/publishDiagnostics")["params"]["diagnostics"]
            if len(found) == count:
                return found

    def actions(self, character=4):
        at = {"line": 0, "character": character}
        params = {"textDocument": {"uri": self.uri}, "range": {"start": at, "end": at}}
        answer = self.request("textDocument/codeAction", params | {"context": {"diagnostics": []}})
        return answer["result"]

    def execute(self, command, *arguments):
        params = {"command": command, "arguments": arguments}
        return self.request("workspace/executeCommand", params)

    def status(self):
        """Wait for the end, and then `unread` has all that is left."""
        status = self.process.wait(PATIENCE)
        self.unread += iter(self._arrivals.get, None)
        return status

    def log(self):
        return self._log.read_text(encoding="utf-8")
