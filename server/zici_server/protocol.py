"""The protocol's life cycle and its errors, where pygls departs from the specification."""

import asyncio
import json
import logging
from concurrent.futures import ThreadPoolExecutor
from typing import Any, BinaryIO

from lsprotocol import types
from pygls.exceptions import (
    JsonRpcException,
    JsonRpcInvalidParams,
    JsonRpcInvalidRequest,
    JsonRpcMethodNotFound,
    JsonRpcParseError,
    JsonRpcServerNotInitialized,
)
from pygls.protocol import LanguageServerProtocol

from zici_server.transport import Output, read_message

_log = logging.getLogger(__name__)
#: Editors send these with null, with an empty object or with nothing.
_WITHOUT_PARAMETERS: dict[str, Any] = {types.INITIALIZED: {}, types.SHUTDOWN: None}
_REFUSED = types.ResponseError(types.LSPErrorCodes.RequestFailed, "The editor refused")


def _is_server_fault(record: logging.LogRecord) -> bool:
    """A refused request has had its answer. It needs no traceback in the log."""
    return not (record.exc_info and isinstance(record.exc_info[1], JsonRpcInvalidParams))


def _is_id(value: object) -> bool:
    return type(value) in (int, str)


def _names_document_by_strings(params: Any) -> bool:
    """lsprotocol would turn a null or a number into a string."""
    document = params.get("textDocument", {}) if isinstance(params, dict) else {}
    return all(isinstance(document.get(field, ""), str) for field in ("uri", "text"))


class Protocol(LanguageServerProtocol):
    async def listen(self, source: BinaryIO, sink: BinaryIO) -> int:
        """Handle messages until the editor leaves, and return the exit status."""
        logging.getLogger("pygls").setLevel(logging.ERROR)
        logging.getLogger("pygls.protocol.json_rpc").addFilter(_is_server_fault)
        self._status: asyncio.Future[int] = asyncio.get_running_loop().create_future()
        self._output = Output(sink, lost=lambda: self._end(0))
        self.set_writer(self._output)
        reading = asyncio.create_task(self._read(source))
        reading.add_done_callback(lambda _: self._end(0))
        return await self._status

    async def _read(self, source: BinaryIO) -> None:
        loop, reader = asyncio.get_running_loop(), ThreadPoolExecutor(max_workers=1)
        while (body := await loop.run_in_executor(reader, read_message, source)) is not None:
            try:
                self._receive(body)
            except Exception:
                _log.exception("a message could not be handled")

    def _end(self, status: int) -> None:
        self._output.close()
        if not self._status.done():
            self._status.set_result(status)

    def _receive(self, body: bytes) -> None:
        try:
            message = json.loads(body)
        except ValueError, RecursionError:
            self._refuse(None, JsonRpcParseError())
            return
        if not isinstance(message, dict):
            self._refuse(None, JsonRpcInvalidRequest())
        elif "method" not in message and ("result" in message or "error" in message):
            self._receive_answer(message)
        elif not self._is_call(message):
            self._refuse(message.get("id"), JsonRpcInvalidRequest())
        elif "id" in message:
            self._receive_request(message)
        else:
            self._receive_notification(message)

    def _is_call(self, message: dict[str, Any]) -> bool:
        has_method = isinstance(message.get("method"), str)
        return (
            message.get("jsonrpc") == self.VERSION and has_method and _is_id(message.get("id", 0))
        )

    def _receive_request(self, message: dict[str, Any]) -> None:
        try:
            self._admit(message["method"])
            request = self._structured(message)
        except JsonRpcException as error:
            self._refuse(message["id"], error)
        else:
            self.handle_message(request)

    def _admit(self, method: str) -> None:
        """Raise the error for a request that cannot be served now."""
        initialized = self._workspace is not None
        if self._shutdown:
            raise JsonRpcInvalidRequest("The server has been shut down")
        if not initialized and method != types.INITIALIZE:
            raise JsonRpcServerNotInitialized()
        if initialized and method == types.INITIALIZE:
            raise JsonRpcInvalidRequest("The server is already initialized")
        if not self._handles(method) or not self.get_result_type(method):
            raise JsonRpcMethodNotFound.of(method)

    def _handles(self, method: str) -> bool:
        return method in self.fm.builtin_features or method in self.fm.features

    def _receive_notification(self, message: dict[str, Any]) -> None:
        method = message["method"]
        running = self._workspace is not None and not self._shutdown
        if method == types.EXIT:
            self._end(0 if self._shutdown else 1)
        elif running and (self._handles(method) or method == types.CANCEL_REQUEST):
            try:
                self.handle_message(self._structured(message))
            except JsonRpcInvalidParams:
                _log.warning("ignored %s, whose parameters are not valid", method)

    def _structured(self, message: dict[str, Any]) -> Any:
        method = message["method"]
        params = _WITHOUT_PARAMETERS.get(method, message.get("params"))
        kind: Any = self.get_message_type(method)
        try:
            structured = self._converter.structure(message | {"params": params}, kind)
            valid = _names_document_by_strings(params)
        except Exception:  # lsprotocol's hooks raise errors of many types
            valid = False
        if not valid:
            raise JsonRpcInvalidParams(f"The parameters of {method} are not valid")
        return structured

    def _receive_answer(self, message: dict[str, Any]) -> None:
        """The result stays plain JSON, so that no answer is too odd to end the wait for it."""
        if _is_id(message.get("id")):
            error = _REFUSED if message.get("error") else None
            self._handle_response(message["id"], message.get("result"), error)

    def _refuse(self, request: object, error: JsonRpcException) -> None:
        refusal = {"code": error.code, "message": error.message}
        known = request if _is_id(request) else None
        self._send_data({"jsonrpc": self.VERSION, "id": known, "error": refusal})

    def notify(self, method: str, params: Any | None = None) -> None:
        if not self._shutdown:
            super().notify(method, params)

    async def ask(self, method: str, params: object) -> Any:
        """The editor's answer as plain JSON, or None if it has none."""
        if self._shutdown:
            return None
        try:
            return await asyncio.wrap_future(self.send_request(method, params))
        except JsonRpcException:
            return None
