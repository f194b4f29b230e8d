#!/usr/bin/env -S python3 -B
"""Times generated code against its peers. A missed target is marked; a wrong figure fails the run."""

import sys
from pathlib import Path

from harness import chart, machine, options, report
from harness.builder import Builder
from harness.process import Failure
from harness.session import Session
from harness.verify import verify


def write_reports(chosen: options.Options, description: dict[str, str], tables: list[report.Table]) -> None:
    if chosen.json:
        Path(chosen.json).write_text(report.as_json(description, tables), encoding="utf-8")
    if chosen.markdown:
        Path(chosen.markdown).write_text(report.as_markdown(description, tables), encoding="utf-8")
    for table in tables:
        if chosen.chart and table.title == "Speed":
            Path(chosen.chart).write_text(chart.as_svg(table), encoding="utf-8")


def measure(chosen: options.Options, session: Session) -> None:
    description = machine.describe(session)
    print("\n".join(f"{name}: {value}" for name, value in description.items()), flush=True)
    tables: list[report.Table] = []
    for name in chosen.sections:
        for table in options.SECTIONS[name](session):
            if table.rows:
                tables.append(table)
                print("\n" + report.as_text(table), flush=True)
    write_reports(chosen, description, tables)
    print(f"\nTargets missed, and marked with {report.MISSED}: {sum(table.misses() for table in tables)}")


def main() -> int:
    chosen = options.parse()
    try:
        builder = Builder(Path(chosen.build), Path(chosen.output), chosen.entt)
        session = Session(builder, chosen.rows, chosen.contenders, chosen.rounds, chosen.timeout)
        if chosen.verify:
            verify(session)
        else:
            measure(chosen, session)
    except (Failure, OSError) as failure:
        print(f"error: {failure}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    if session.failures:
        print("Failed: " + "; ".join(session.failures), file=sys.stderr)
    return 1 if session.failures else 0


if __name__ == "__main__":
    sys.exit(main())
