"""Reads the fenced blocks of a Markdown page, each with the comment that stands just before it."""
from __future__ import annotations

import re
import textwrap
from dataclasses import dataclass
from pathlib import Path

BLOCK = re.compile(r"(?:^ *<!--(?P<note>(?:(?!-->).)*)-->\n)?^ *```(?P<language>\w*)\n(?P<text>.*?)^ *```$",
                   re.MULTILINE | re.DOTALL)


@dataclass
class Block:
    place: str
    language: str
    text: str
    note: str


def blocks_of(page: Path) -> list[Block]:
    whole = page.read_text(encoding="utf-8")
    return [Block(f"{page.name}:{whole.count(chr(10), 0, found.start('text'))}", found["language"],
                  textwrap.dedent(found["text"]), (found["note"] or "").strip())
            for found in BLOCK.finditer(whole)]
