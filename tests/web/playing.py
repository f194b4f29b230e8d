"""A game's page in a tab, and the native build that it is checked against."""

import base64
import json
import os
import subprocess
from pathlib import Path
from typing import Any

from browser import Browser, Tab, wait_until

ROOT = Path(__file__).resolve().parents[2]


def run(*command: str | Path, **variables: str) -> str:
    done = subprocess.run(command, capture_output=True, text=True, env={**os.environ, **variables}, check=False)
    assert done.returncode == 0, f"status {done.returncode} from {command}:\n{done.stderr}"
    return done.stdout


class Game:
    """Its page is built unless one is given. tcc makes the native program, since it is by far the quickest."""

    def __init__(self, source: Path, folder: Path, *flags: str | Path, page: Path | None = None) -> None:
        self.page = page or folder / f"{source.stem}.html"
        self.program = folder / source.stem
        if page is None:
            run(os.environ["ASTERISMC"], "build", "--web", source, *flags, "-o", self.page)
        run(os.environ["ASTERISMC"], "build", source, *flags, "-o", self.program, CC="tcc")

    def run(self, *flags: str | Path) -> str:
        return run(self.program, "--headless", *flags).strip()


class Playing(Tab):
    def __init__(self, browser: Browser, game: Game, size: tuple[int, int] = (800, 600), is_phone: bool = False,
                 prelude: str = "") -> None:
        """The prelude runs before each page that the tab opens."""
        super().__init__(browser)
        self.game = game
        self.resize(*size, density=2 if is_phone else 1, is_phone=is_phone)
        self.call("Page.addScriptToEvaluateOnNewDocument", source=prelude)
        self.reload()

    def reload(self) -> None:
        self.open(self.game.page)
        self.wait_for("performance.getEntriesByName('started').length > 0 || !document.getElementById('fault').hidden")

    def let_ticks_pass(self, count: int = 6) -> None:
        if self.evaluate("isWaiting"):
            self.tap_key("KeyZ")
        self.wait_for(f"game.ticks() >= {self.evaluate('game.ticks()') + count}")

    def state(self) -> Any:
        """As the native program dumps it, from a save."""
        save = self.game.program.with_suffix(".save")
        save.write_bytes(base64.b64decode(self.evaluate("toBase64(made(game.save()))")))
        return json.loads(self.game.run("--load", save, "--ticks", "0", "--dump").splitlines()[-1])

    def settled(self, name: str) -> Any:
        """A var, once the game has seen all that was pressed."""
        self.let_ticks_pass()
        return self.state()["vars"][name]

    def press(self, selector: str) -> None:
        self.click(*self.middle_of(selector))

    def choose(self, button: str) -> None:
        self.press("#open-menu")
        self.press(f"#{button}")

    def notice(self, text: str) -> str:
        return str(wait_until(lambda: text in (shown := self.text_of("notice-text")) and shown, f"a notice: {text}"))

    def text_of(self, element: str) -> str:
        return str(self.evaluate(f"document.getElementById('{element}').textContent"))

    def download(self, button: str, is_in_menu: bool = True) -> Path:
        for old in self.browser.downloads.glob("*"):
            old.unlink()
        self.choose(button) if is_in_menu else self.press(f"#{button}")
        return Path(wait_until(lambda: [file for file in self.browser.downloads.glob("*")
                                        if file.suffix in (".save", ".replay")], "a download")[0])

    def open_file(self, file: Path) -> None:
        picker = self.call("Runtime.evaluate", expression="document.getElementById('file')")["result"]["objectId"]
        self.call("DOM.setFileInputFiles", objectId=picker, files=[str(file)])

    def watch(self, replay: Path) -> str:
        """Returns what the page says at its end."""
        self.open_file(replay)
        self.notice("Replay")
        self.press("#notice-button")
        return self.notice("The replay ended")

    def wait_for_width(self, width: int) -> None:
        self.wait_for(f"Math.round(document.getElementById('picture').getBoundingClientRect().width) === {width}")

    def expect_picture(self, native: Path, scale: int = 2) -> None:
        """The window is made a whole multiple of the picture, and must then show nothing else."""
        width, height = (int(side) * scale for side in run("identify", "-format", "%w %h", native).split())
        self.evaluate("document.getElementById('notice').hidden = document.getElementById('open-menu').hidden = true")
        self.resize(width, height)
        self.wait_for_width(width)
        shown = self.screenshot(native.with_suffix(".web.png"))
        pixels = [run("convert", file, "-sample", f"{width}x{height}!", "-alpha", "off", "-format", "%#", "info:")
                  for file in (native, shown)]
        assert pixels[0] == pixels[1], "the page's pixels differ from the native ones"
