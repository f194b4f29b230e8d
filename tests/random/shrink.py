"""Cuts a program down while it still shows the same finding."""
from __future__ import annotations

import re
from typing import Callable, Iterator

Edit = tuple[int, int, str]  # a span of the text, and what replaces it


def line_edits(text: str) -> Iterator[Edit]:
    """Drops a line or a block, or keeps only a block's body."""
    opened: list[re.Match[str]] = []
    for line in re.finditer(r".*\n", text):
        words = line[0].strip()
        if words == "}":
            head = opened.pop()
            yield head.start(), line.end(), ""
            yield head.start(), line.end(), text[head.end():line.start()]
        elif not words.endswith("{"):
            yield line.start(), line.end(), ""
        elif not words.startswith("}"):
            opened.append(line)


def phrase_edits(text: str) -> Iterator[Edit]:
    """Drops a clause or a list's item, or makes a bracket or a call a constant."""
    for pattern in (r" (where|order by|limit|and) .*?(?= (and|order by|limit|\{))", r"[\w.]+: [^,(){}\n]+, ",
                    r", [\w.]+: [^,(){}\n]+", r"[\w.]+: \((?:[^()]|\([^()]*\))*\)(, )?"):
        yield from ((found.start(), found.end(), "") for found in re.finditer(pattern, text))
    opened: list[re.Match[str]] = []
    for bracket in re.finditer(r"\w*\(|\)", text):
        if bracket[0] != ")":
            opened.append(bracket)
            continue
        head = opened.pop()
        yield head.end(), bracket.start(), ""
        yield from ((head.start(), bracket.end(), constant) for constant in ("1", "true", "vec2(1)"))


def sweep(text: str, edits: Iterator[Edit], still_shows: Callable[[str], bool]) -> str:
    """Works from the end, where the users of a declaration are, and tries the largest of each nest first."""
    untouched = len(text)
    for start, end, replacement in sorted(edits, key=lambda edit: (-edit[1], edit[0], len(edit[2]))):
        candidate = text[:start] + replacement + text[end:]
        if end <= untouched and len(candidate) < len(text) and still_shows(candidate):
            text, untouched = candidate, start
    return text


def shrink(text: str, still_shows: Callable[[str], bool]) -> str:
    while True:
        smaller = sweep(text, line_edits(text), still_shows)
        if smaller == text:
            smaller = sweep(text, phrase_edits(text), still_shows)
        if smaller == text:
            return text
        text = smaller
