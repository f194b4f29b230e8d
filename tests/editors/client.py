"""A small client of `asterismc lsp`, for the tests and the benchmark."""
from __future__ import annotations

import json
import subprocess
from pathlib import Path
from typing import Any, Dict, Optional

Json = Any
Position = Dict[str, int]


class Refusal(Exception):
    """The server answered with an error."""

    def __init__(self, error: Json) -> None:
        super().__init__(error["message"])
        self.code: int = error["code"]


def position_of(text: str, index: int) -> Position:
    before = text[:index]
    line = before[before.rfind("\n") + 1:]
    return {"line": before.count("\n"), "character": len(line.encode("utf-16-le")) // 2}


def index_of(text: str, position: Position) -> int:
    lines = text.split("\n")
    start = lines[position["line"]].encode("utf-16-le")[:2 * position["character"]].decode("utf-16-le")
    return sum(len(line) + 1 for line in lines[:position["line"]]) + len(start)


def text_in(text: str, span: Json) -> str:
    return text[index_of(text, span["start"]):index_of(text, span["end"])]


def edited(text: str, edits: Json) -> str:
    for edit in sorted(edits, key=lambda edit: -index_of(text, edit["range"]["start"])):
        span = edit["range"]
        text = text[:index_of(text, span["start"])] + edit["newText"] + text[index_of(text, span["end"]):]
    return text


class Client:
    def __init__(self, command: list[str], root: Optional[Path]) -> None:
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.texts: dict[Path, str] = {}
        self.published: dict[str, Json] = {}
        self.versions: dict[Path, int] = {}
        self.next_id = 0
        self.request("initialize", {"rootUri": root.as_uri() if root else None, "capabilities": {}})
        self.notify("initialized", {})

    def send(self, body: bytes) -> None:
        assert self.process.stdin is not None
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def receive(self) -> Json:
        assert self.process.stdout is not None
        header = self.process.stdout.readline()
        assert header, "the server has ended"
        self.process.stdout.readline()
        message = json.loads(self.process.stdout.read(int(header.split(b":")[1])).decode("utf-8"))
        if message.get("method") == "textDocument/publishDiagnostics":
            self.published[message["params"]["uri"]] = message["params"]
        return message

    def notify(self, method: str, parameters: Json) -> None:
        self.send(json.dumps({"jsonrpc": "2.0", "method": method, "params": parameters}).encode())

    def response(self) -> Json:
        message = self.receive()
        while "id" not in message:
            message = self.receive()
        if "error" in message:
            raise Refusal(message["error"])
        return message["result"]

    def request(self, method: str, parameters: Json) -> Json:
        self.next_id += 1
        self.send(json.dumps({"jsonrpc": "2.0", "id": self.next_id, "method": method, "params": parameters}).encode())
        return self.response()

    def type(self, path: Path, text: str) -> None:
        """Opens the document, or changes it, without saving."""
        self.versions[path] = self.versions.get(path, 0) + 1
        document = {"uri": path.as_uri(), "version": self.versions[path]}
        if path in self.texts:
            self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": [{"text": text}]})
        else:
            self.notify("textDocument/didOpen", {"textDocument": {**document, "languageId": "asterism", "text": text}})
        self.texts[path] = text

    def close(self, path: Path) -> None:
        del self.texts[path]
        self.notify("textDocument/didClose", {"textDocument": {"uri": path.as_uri()}})

    def problems(self, path: Path) -> Json:
        """Waits for those of the latest text, and for the other files' that come with them."""
        while self.published.get(path.as_uri(), {}).get("version") != self.versions[path]:
            self.receive()
        try:
            self.request("$/nothing", {})
        except Refusal:
            pass
        return self.published[path.as_uri()]["diagnostics"]

    def ask(self, method: str, path: Path, index: int = 0, **more: Json) -> Json:
        place = {"textDocument": {"uri": path.as_uri()}, "position": position_of(self.texts[path], index)}
        return self.request(f"textDocument/{method}", {**place, **more})

    def finish(self) -> int:
        self.request("shutdown", None)
        self.notify("exit", None)
        self.process.communicate()
        return self.process.returncode
