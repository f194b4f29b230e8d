"""snippets.py ASTERISMC PAGE: compiles each snippet of a page of the manual, in the current folder.

Every block names its language. An `ast` block is a whole file, whose tests must pass, or else declarations for an
empty game. A `c` block is a whole file, and may include the header of an example or of an earlier game on its page.
A comment just before a block gives it other surroundings, with `@@` where it goes, and `from FOLDER:` lends it a
folder's files, such as pictures:

    <!-- from examples/clowder: game g: paddles { rule r { @@ } } -->
"""
from __future__ import annotations

import json
import re
import subprocess
import sys
from pathlib import Path

from pages import Block, blocks_of

ROOT = Path(__file__).resolve().parents[2]
LAYER = re.compile(r"^(game|engine|logic) +(\w+)", re.MULTILINE)
# Output, and what tests/scripts/install.sh and the editors' tests try in full.
NOT_COMPILED = ("text", "cmake", "make", "lua", "vim", "yaml", "toml")


def run(*command: str | Path, given: str | None = None) -> None:
    done = subprocess.run(command, input=given, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
                          check=False)
    if done.returncode != 0:
        raise ValueError(done.stdout)


def in_surroundings(block: Block, folder: Path) -> str:
    lent = re.match(r"from (\S+):", block.note)
    for path in (ROOT / lent[1]).iterdir() if lent else ():
        (folder / path.name).symlink_to(path)
    around = block.note[lent.end() if lent else 0:]
    if "@@" not in around:
        around = "@@" if block.language != "ast" or LAYER.search(block.text) else "game snippet { @@ }"
    return around.replace("@@", f"\n{block.text}")


class Page:
    def __init__(self, compiler: str) -> None:
        self.compiler = compiler
        self.games = {path.stem: path for path in ROOT.glob("examples/*/*.ast")
                      if LAYER.search(path.read_text("utf-8"))}

    def try_ast(self, text: str, folder: Path) -> None:
        source = folder / "snippet.ast"
        source.write_text(text, encoding="utf-8")
        run(self.compiler, "test" if re.search(r'^\s*test "', text, re.MULTILINE) else "check", source)
        self.games.update({name: source for kind, name in LAYER.findall(text) if kind == "game"})

    def try_c(self, text: str, folder: Path) -> None:
        for name in set(re.findall(r'#include "(\w+)\.h"', text)) & set(self.games):
            run(self.compiler, "emit", self.games[name], "-o", folder, "--runtime")
        run("gcc", "-std=c11", "-Wall", "-Werror", "-Wno-unused", "-fsyntax-only", f"-I{folder}",
            f"-I{ROOT}/runtime/core", "-xc", "-", given=text)

    def try_block(self, block: Block, folder: Path) -> None:
        text = in_surroundings(block, folder)
        if block.language == "ast":
            self.try_ast(text, folder)
        elif block.language == "c":
            self.try_c(text, folder)
        elif block.language == "sh":
            run("bash", "-n", given=text)
        elif block.language == "json":
            json.loads(text)
        elif block.language not in NOT_COMPILED:
            raise ValueError("a block must name its language: ast, c, sh, json, " + ", ".join(NOT_COMPILED))


def main() -> int:
    page = Page(sys.argv[1])
    failures = 0
    for number, block in enumerate(blocks_of(Path(sys.argv[2]))):
        folder = Path(f"block{number}").resolve()
        folder.mkdir()
        try:
            page.try_block(block, folder)
        except ValueError as problem:
            print(f"{block.place}: {problem}")
            failures += 1
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
