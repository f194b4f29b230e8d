"""links.py FIRST.md OTHER.md...: each link leads to a file and its heading, and the first page leads to the rest."""
from __future__ import annotations

import re
import sys
from pathlib import Path

from pages import BLOCK


def prose_of(page: Path) -> str:
    return BLOCK.sub("", page.read_text(encoding="utf-8"))


def anchors_of(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)$", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def main(pages: list[Path]) -> int:
    problems = []
    reached = [pages[0].resolve()]
    for page in reached:
        for link in re.findall(r"\]\((?!https?:)([^) ]+)\)", prose_of(page)):
            path, _, anchor = link.partition("#")
            target = (page.parent / path).resolve() if path else page
            if not target.exists() or (anchor and anchor not in anchors_of(target)):
                problems.append(f"{page.name} has a broken link to {link}")
            elif target.suffix == ".md" and target not in reached:
                reached.append(target)
    problems += [f"no link leads to {page}" for page in pages if page.resolve() not in reached]
    print(*problems, sep="\n")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main([Path(argument) for argument in sys.argv[1:]]))
