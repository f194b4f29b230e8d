"""Headless Chromium, driven through its DevTools pipe. It opens only files."""
from __future__ import annotations

import base64
import fcntl
import json
import os
import select
import subprocess
import time
from pathlib import Path
from typing import Any, Callable

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
         "--disable-component-update", "--disable-sync", "--disable-extensions", "--mute-audio",
         "--host-resolver-rules=MAP * ~NOTFOUND", "--force-color-profile=srgb", "--remote-debugging-pipe"]
PATIENCE = 60  # seconds; only a broken page takes it


class Browser:
    """Its profile, and so its storage, is in `folder`."""

    def __init__(self, folder: Path) -> None:
        their_input, self.commands = os.pipe()
        self.answers, their_output = os.pipe()

        def connect() -> None:
            copies = [fcntl.fcntl(end, fcntl.F_DUPFD_CLOEXEC, 5) for end in (their_input, their_output)]
            for number, copy in enumerate(copies, 3):
                os.dup2(copy, number)

        sandbox = ["--no-sandbox"] if os.geteuid() == 0 else []
        self.process = subprocess.Popen(
            [os.environ.get("CHROMIUM", "chromium"), *FLAGS, *sandbox, f"--user-data-dir={folder / 'profile'}"],
            preexec_fn=connect, close_fds=False, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        os.close(their_input)
        os.close(their_output)
        self.unread = b""
        self.count = 0
        self.events: list[dict[str, Any]] = []
        self.downloads = folder / "downloads"
        self.call("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(self.downloads))

    def close(self) -> None:
        os.close(self.commands)
        self.process.wait(PATIENCE)
        os.close(self.answers)

    def receive(self) -> dict[str, Any]:
        while b"\0" not in self.unread:
            more = os.read(self.answers, 1 << 20) if select.select([self.answers], [], [], PATIENCE)[0] else b""
            if not more:
                raise RuntimeError("Chromium does not answer")
            self.unread += more
        message, self.unread = self.unread.split(b"\0", 1)
        return dict(json.loads(message))

    def call(self, method: str, session: str = "", **parameters: Any) -> Any:
        self.count += 1
        command = {"id": self.count, "method": method, "params": parameters}
        with open(self.commands, "wb", closefd=False) as pipe:
            pipe.write(json.dumps(command | ({"sessionId": session} if session else {})).encode() + b"\0")
        while (message := self.receive()).get("id") != self.count:
            self.events.append(message)
        if "error" in message:
            raise RuntimeError(f"{method}: {message['error']}")
        return message["result"]


def wait_until(condition: Callable[[], Any], what: str) -> Any:
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.02)
    return result


class Tab:
    def __init__(self, browser: Browser) -> None:
        self.browser = browser
        self.target = browser.call("Target.createTarget", url="about:blank")["targetId"]
        self.session = browser.call("Target.attachToTarget", targetId=self.target, flatten=True)["sessionId"]
        self.opened: set[str] = set()
        self.folders: list[Path] = []  # from which a page may take other files
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")

    def call(self, method: str, **parameters: Any) -> Any:
        return self.browser.call(method, self.session, **parameters)

    def close(self) -> None:
        self.browser.call("Target.closeTarget", targetId=self.target)

    def resize(self, width: int, height: int, density: float = 1, is_phone: bool = False) -> None:
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=density,
                  mobile=is_phone)
        self.call("Emulation.setTouchEmulationEnabled", enabled=is_phone, maxTouchPoints=5)

    def open(self, page: Path) -> None:
        loads = len(self.events("Page.loadEventFired"))
        self.opened.add(page.resolve().as_uri())
        self.call("Page.navigate", url=page.resolve().as_uri())
        wait_until(lambda: self.call("Page.getFrameTree") and len(self.events("Page.loadEventFired")) > loads, "a load")

    def evaluate(self, expression: str) -> Any:
        answer = self.call("Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True)
        if "exceptionDetails" in answer:
            raise AssertionError(f"{expression}: {answer['result'].get('description')}")
        return answer["result"].get("value")

    def wait_for(self, expression: str) -> Any:
        return wait_until(lambda: self.evaluate(expression), expression)

    def events(self, method: str) -> list[Any]:
        return [event["params"] for event in self.browser.events
                if event.get("method") == method and event.get("sessionId") == self.session]

    def console(self) -> list[str]:
        return [" ".join(str(part.get("value", part.get("description"))) for part in event["args"])
                for event in self.events("Runtime.consoleAPICalled")]

    def complaints(self) -> list[str]:
        """Errors, warnings, and requests for anything but the page itself."""
        return [*(str(event["exceptionDetails"]) for event in self.events("Runtime.exceptionThrown")),
                *(str(event["args"]) for event in self.events("Runtime.consoleAPICalled") if event["type"] != "log"),
                *(event["entry"]["text"] for event in self.events("Log.entryAdded")
                  if event["entry"]["level"] in ("warning", "error")),
                *(event["request"]["url"][:200] for event in self.events("Network.requestWillBeSent")
                  if not self.is_own(event["request"]["url"]))]

    def is_own(self, address: str) -> bool:
        return address in self.opened or any(address.startswith(f"{folder.as_uri()}/") for folder in self.folders)

    def key(self, code: str, is_down: bool, modifiers: int = 0) -> None:
        """`code` is the key's position, as in "KeyW"."""
        number = {"Escape": 27, "Enter": 13, "Space": 32}.get(code, 0)
        self.call("Input.dispatchKeyEvent", type="keyDown" if is_down else "keyUp", code=code, modifiers=modifiers,
                  key=code if number else "", windowsVirtualKeyCode=number)

    def tap_key(self, code: str, modifiers: int = 0) -> None:
        self.key(code, True, modifiers)
        self.key(code, False, modifiers)

    def middle_of(self, selector: str) -> tuple[float, float]:
        box = self.evaluate(f"document.querySelector({json.dumps(selector)}).getBoundingClientRect().toJSON()")
        assert box["width"] > 0, f"{selector} is not shown"
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def click(self, x: float, y: float, button: str = "left") -> None:
        for kind in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button=button, clickCount=1)

    def touch(self, kind: str, *fingers: tuple[float, float]) -> None:
        """`kind` is Start, Move or End."""
        points = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(fingers)]
        self.call("Input.dispatchTouchEvent", type=f"touch{kind}", touchPoints=points)

    def screenshot(self, path: Path) -> Path:
        path.write_bytes(base64.b64decode(self.call("Page.captureScreenshot", optimizeForSpeed=True)["data"]))
        return path
