"""What a random program declares, and what the code at one place in it can see."""
from __future__ import annotations

import random
from dataclasses import dataclass, field, replace
from typing import Callable, Sequence, TypeVar

T = TypeVar("T")

# An `int` slot stays within SMALL of zero, so that arithmetic on it cannot overflow. A `tally` is an int that only
# moves by small steps, and is read through `%`.
SMALL = 40
ROW_LENGTH = 12
SPELLINGS = {"tally": "int", "row": f"int[{ROW_LENGTH}]"}

# On both sides of the sizes at which the planner changes its mind.
CAPACITIES = (1, 3, 4, 5, 7, 8, 11, 12, 31, 32, 40, 63, 64, 65, 100, 256, 257, 330, 330, 400, 511, 512, 512, 600)


class Dice(random.Random):
    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def weighted(self, *options: tuple[float, T]) -> T:
        return self.choices([value for _, value in options], [weight for weight, _ in options])[0]

    def make(self, *options: tuple[float, Callable[[], T]]) -> T:
        return self.weighted(*options)()

    def attempt(self, *options: tuple[float, Callable[[], T | None]]) -> T:
        """Tries makers by their weights until one gives something."""
        while True:
            made = self.make(*options)
            if made is not None:
                return made

    def maybe(self, items: Sequence[T]) -> T | None:
        return self.choice(items) if items else None


@dataclass(eq=False)
class Slot:
    """A field, variable, parameter or column. An entity's type is that of its `group`."""
    name: str
    type: str
    group: Group | None = None
    is_writable: bool = False
    is_optional: bool = False
    may_be_gone: bool = False
    was_emitted: bool = False

    def declaration(self) -> str:
        spelling = self.group.name if self.group else SPELLINGS.get(self.type, self.type)
        return f"{self.name}: {spelling}{'?' if self.is_optional else ''}"


@dataclass(eq=False)
class Kind:
    name: str
    capacity: int
    is_spawned: bool
    is_mortal: bool
    fields: list[Slot] = field(default_factory=list)


@dataclass(eq=False)
class Group:
    """What a query can go through: a kind, an ident or a union."""
    name: str
    kinds: list[Kind]
    fields: list[Slot]
    parts: int = 0

    def rows(self) -> int:
        return sum(kind.capacity for kind in self.kinds) * max(self.parts, 1)

    def is_mortal(self) -> bool:
        return any(kind.is_mortal for kind in self.kinds)

    def covers(self, other: Group) -> bool:
        if other.name in ("Body", "Pool"):
            return self.name == other.name
        return not self.parts and set(other.kinds) <= set(self.kinds)


@dataclass(eq=False)
class Routine:
    """A fn, a reaction, a named query or an event. Its cost is in turns of loops, or in rows."""
    name: str
    parameters: list[Slot]
    result: str = ""
    cost: int = 1
    despawns: bool = False


@dataclass
class World:
    dice: Dice
    is_reckless: bool  # leaves out some of the guards against faults
    kinds: list[Kind] = field(default_factory=list)
    groups: list[Group] = field(default_factory=list)
    variables: list[Slot] = field(default_factory=list)
    events: list[Routine] = field(default_factory=list)
    functions: list[Routine] = field(default_factory=list)
    reactions: list[Routine] = field(default_factory=list)
    queries: list[Routine] = field(default_factory=list)
    names: int = 0

    def new_name(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.names}"

    def group_of(self, kind: Kind) -> Group:
        return next(group for group in self.groups if group.name == kind.name)

    def slips(self) -> bool:
        return self.is_reckless and self.dice.chance(0.15)


@dataclass
class Scope:
    world: World
    slots: list[Slot] = field(default_factory=list)
    turns: int = 1  # how often this place can run
    budget: int = 400_000  # the most that `turns` may reach
    peak: list[int] = field(default_factory=lambda: [1])  # the most that it has reached in this routine
    has_input: bool = False
    reads_events: bool = False
    draws: bool = False
    despawns: bool = False
    is_rule: bool = False
    is_loop: bool = False
    first_event: int = 0  # events only lead to later ones, so that none feeds itself without end

    def inner(self) -> Scope:
        return replace(self, slots=list(self.slots))

    def only(self, slots: list[Slot]) -> Scope:
        return replace(self, slots=slots)

    def affords(self, turns: int) -> bool:
        if self.turns * turns > self.budget:
            return False
        self.peak[0] = max(self.peak[0], self.turns * turns)
        return True

    def entities(self) -> list[Slot]:
        return [slot for slot in self.slots
                if slot.group and not slot.is_optional and (not slot.may_be_gone or self.world.slips())]

    def places(self) -> list[Slot]:
        """Every local, field and variable by its path, with the nearest last."""
        places = list(self.world.variables)
        for slot in self.slots:
            places.append(slot)
            if slot.group and slot in self.entities():
                places += [replace(own, name=f"{slot.name}.{own.name}") for own in slot.group.fields]
        return places

    def pick(self, wanted: Callable[[Slot], bool]) -> Slot | None:
        places = [place for place in self.places() if wanted(place)]
        local = [place for place in places if place not in self.world.variables]
        return self.world.dice.maybe(local if local and self.world.dice.chance(0.85) else places)

    def doubt_entities(self) -> None:
        for slot in self.slots:
            slot.may_be_gone |= slot.group is not None and slot.group.is_mortal()
