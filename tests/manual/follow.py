"""follow.py PAGE: does what a tutorial says, in the current folder, with `asterismc` on the path.

A comment before a block says what the reader does with it: `write FILE`, `add to FILE` (before its last brace), or
`replace in FILE: TEXT` (the line that holds that text). Each `sh` block is run and must succeed, or fail if the comment
is `fails`. A `text` block must be in the output of the last one. A game that would open a window plays for a moment.
"""
from __future__ import annotations

import os
import re
import subprocess
import sys
from pathlib import Path

from pages import Block, blocks_of

NO_WINDOW = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}


def edit(block: Block) -> None:
    step = re.fullmatch(r"(write|add to|replace in) ([^:]+)(?:: (.*))?", block.note)
    if step is None:
        sys.exit(f"{block.place}: nothing says where this goes")
    file = Path(step[2])
    text = block.text if step[1] == "write" else file.read_text(encoding="utf-8")
    if step[1] == "add to":
        text = text[:text.rindex("}")] + block.text + "}\n"
    if step[1] == "replace in":
        text, count = re.subn(rf"^.*{re.escape(step[3])}.*\n", lambda _: block.text, text, flags=re.MULTILINE)
        if count != 1:
            sys.exit(f"{block.place}: {count} lines hold `{step[3]}`")
    file.write_text(text, encoding="utf-8")


def perform(block: Block) -> str:
    script = re.sub(r"^(asterismc run [^#\n]*|\./\w+)", r"\1 --ticks 2 ", block.text, flags=re.MULTILINE)
    done = subprocess.run(["bash", "-ec", script], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
                          env={**os.environ, **NO_WINDOW}, check=False)
    if (done.returncode != 0) != (block.note == "fails"):
        sys.exit(f"{block.place}: status {done.returncode}\n{done.stdout}")
    return done.stdout


def main() -> None:
    output = ""
    for block in blocks_of(Path(sys.argv[1])):
        if block.language == "ast":
            edit(block)
        elif block.language == "sh":
            output = perform(block)
        elif any(line.strip() not in output for line in block.text.splitlines()):
            sys.exit(f"{block.place}: this is not what was printed:\n{output}")


if __name__ == "__main__":
    main()
