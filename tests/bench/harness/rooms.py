"""The section on boxsy: a tick costs the same however many rooms a game has."""

from dataclasses import dataclass
from pathlib import Path

from .cases import BENCH, SAME, Case
from .process import Failure
from .report import Table, amount, label, ratio
from .session import Session, column

FEW, MANY = 5, 500
TICKS = 2_000_000

ROOM = """
  entity room{this} = Room(name: "Room {this}", map: MAP, floor: floor)
  entity link{this} = Link(from: room{this}, at: (7, 1), to: room{next}, arrive: (1, 1))
  entity keeper{this} = Character(room: room{this}, cell: (4, 0), says: offer{this})
  entity offer{this} = Line(says: "A rock for a coin, in room {this}?")
  entity deal{this} = Reply(from: offer{this}, takes: rocks, gives: coins)
"""


@dataclass(frozen=True)
class World(Case):
    """A boxsy game is data, so one with many rooms is a long source file."""
    source: Path = Path()

    def compiler_arguments(self) -> list[str]:
        return [str(self.source), "-I", str(BENCH / "workloads" / "rooms")]


def write_world(folder: Path, rooms: int) -> World:
    source = folder / f"rooms{rooms}.ast"
    ring = "".join(ROOM.format(this=room, next=(room + 1) % rooms) for room in range(rooms))
    folder.mkdir(parents=True, exist_ok=True)
    source.write_text(f'game rooms: tourist {{\n  include "world.ast"\n{ring}}}\n', encoding="utf-8")
    return World("rooms", str(rooms), rooms, TICKS, source=source)


def time_rooms(session: Session) -> list[Table]:
    table = Table("A boxsy game", ["measure", f"{FEW} rooms", f"{MANY} rooms", f"ratio (at most {SAME})"])
    worlds = {name: write_world(session.builder.output, rooms) for name, rooms in (("few", FEW), ("many", MANY))}
    times = column(session.race_cases("rooms", {name: ("asterism", world) for name, world in worlds.items()}))
    if len(times) == 2:
        with session.attempt("rooms"):
            tours = [[session.outcome(world).variables[name] for name in ("visits", "deals")]
                     for world in worlds.values()]
            if tours[0] != tours[1] or 0 in tours[0]:
                raise Failure(f"the tourist made different tours, or none: {tours}")
    table.add(label("ns a tick"), amount(times.get("few")), amount(times.get("many")),
              ratio(times.get("many"), times.get("few"), at_most=SAME))
    return [table]
