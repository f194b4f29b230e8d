"""Tables of results, as text, Markdown and JSON."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

MISSED = "(!)"


@dataclass(frozen=True)
class Cell:
    text: str
    value: str | float | None
    missed: bool = False

    def __str__(self) -> str:
        return f"{MISSED} {self.text}" if self.missed else self.text


ABSENT = Cell("-", None)


def label(text: str) -> Cell:
    return Cell(text, text)


def amount(value: float | None, at_most: float | None = None) -> Cell:
    if value is None:
        return ABSENT
    text = f"{value:,.0f}" if value >= 1000 or isinstance(value, int) else f"{value:.1f}"
    return Cell(text, value, at_most is not None and value > at_most)


def ratio(above: float | None, below: float | None, at_least: float = 0, at_most: float = float("inf")) -> Cell:
    if above is None or not below:
        return ABSENT
    value = above / below
    return Cell(f"{value:.2f}x", value, not at_least <= value <= at_most)


@dataclass
class Table:
    title: str
    headings: Sequence[str]
    rows: list[Sequence[Cell]] = field(default_factory=list)

    def add(self, *cells: Cell) -> None:
        self.rows.append(cells)

    def misses(self) -> int:
        return sum(cell.missed for row in self.rows for cell in row)

    def lines(self) -> list[list[str]]:
        return [list(self.headings), *([str(cell) for cell in row] for row in self.rows)]


def as_text(table: Table) -> str:
    lines = table.lines()
    widths = [max(map(len, texts)) for texts in zip(*lines, strict=True)]
    padded = ([line[0].ljust(widths[0]), *map(str.rjust, line[1:], widths[1:])] for line in lines)
    return "\n".join([table.title, *("  " + "  ".join(line) for line in padded)])


def as_markdown(description: Mapping[str, str], tables: Sequence[Table]) -> str:
    parts = ["\n".join(f"- {name}: {value}" for name, value in description.items()), f"{MISSED} marks a missed target."]
    for table in tables:
        headings, *rows = table.lines()
        alignment = ["---", *["---:"] * (len(headings) - 1)]
        parts.append(f"### {table.title}")
        parts.append("\n".join("| " + " | ".join(line) + " |" for line in [headings, alignment, *rows]))
    return "\n\n".join(parts) + "\n"


def as_json(description: Mapping[str, str], tables: Sequence[Table]) -> str:
    def as_object(table: Table, row: Sequence[Cell]) -> dict[str, object]:
        cells = dict(zip(table.headings, row, strict=True))
        missed = [heading for heading, cell in cells.items() if cell.missed]
        return {**{heading: cell.value for heading, cell in cells.items()}, "missed": missed}

    content = {table.title: [as_object(table, row) for row in table.rows] for table in tables}
    return json.dumps({"machine": description, "tables": content}, indent=2) + "\n"
