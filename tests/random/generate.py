"""generate.py SEED: prints a random, well-typed program. The same seed always gives the same one."""
from __future__ import annotations

import sys
from dataclasses import replace
from typing import Callable

from expressions import boolean, query, value
from rules import conversation, declarations, event, parameters, phase, rules, show
from statements import Lines, block, braced, initialisers
from world import CAPACITIES, Dice, Group, Kind, Routine, Scope, Slot, World

PRELUDE = [
    "enum Dir { up, down, left }",
    "struct Pair { low: int, at: vec2 }",
    "const STEPS: int[Dir] = [up: 1, down: -1, left: 3]",
    "const DIGITS = [3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8]",
    'const MAP = "a#é\\n a"',
    "var trace: int",
    "var seen: int",
    "var refused: int",
    "var level: float",
]
BODY = {"pos": "vec2", "size": "vec2", "cell": "ivec2", "n": "int", "m": "int", "hits": "tally", "f": "float",
        "on": "bool"}
POOL = {"amount": "int", "uses": "tally"}
OTHER_TYPES = ("int", "tally", "float", "vec2", "bool", "Dir", "text", "row", "Pair")
# How `start` fills a field of row `i`.
SPREADS = {
    "pos": ("(random(0, 40), random(0, 40))", "(random(0.0, 60.0), random(-20.0, 20.0))", "(i % 9, div(i, 9)) * 3"),
    "size": ("(3, 3)", "(random(0, 6), random(1, 6))", "vec2(i % 17 == 0 ? 30 : 2)"),
    "ivec2": ("(random(0, 5), random(0, 5))",), "int": ("i % 7", "random(-3, 12)", "i % 31", "2"),
    "float": ("random(0, 4)", "random(-1.0, 3.0)"), "bool": ("i % 3 == 0", "true"), "Dir": ("Dir(i % 3)",),
    "vec2": ("(i % 3, 1)",), "text": ('"a"', '"n{i % 4}"'),
}


def slots_of(dice: Dice, types: dict[str, str]) -> list[Slot]:
    return [Slot(name, each, is_writable=each == "tally" or dice.chance(0.65)) for name, each in types.items()]


def reference(world: World, stem: str, likely: list[Group]) -> Slot:
    group = world.dice.choice([group for group in world.groups if "|" not in group.name] + likely * 6)
    return Slot(world.new_name(stem), "entity", group, is_writable=True, is_optional=True)


def computed_field(world: World, kind: Kind) -> str:
    group = world.group_of(kind)
    slot = Slot(world.new_name("c"), world.dice.choice(("int", "float", "vec2", "bool")))
    made = value(Scope(world, [Slot("self", "entity", group)], budget=12), slot.type, 2)
    group.fields.append(slot)
    return f"let {slot.declaration()} = {made}"


def add_groups(world: World, body: list[Slot], pool: list[Slot]) -> None:
    dice = world.dice
    capacities = dice.choice((CAPACITIES, [capacity for capacity in CAPACITIES if capacity > 256]))
    for name in "ABCDEF"[:dice.weighted((2, 1), (4, 2), (4, 3), (1, 4), (0.5, 6))]:
        is_spawned = dice.chance(0.85)
        capacity = dice.choice(capacities) if is_spawned else dice.randint(1, 5)
        world.kinds.append(Kind(name, capacity, is_spawned, dice.chance(0.55), list(body)))
        world.groups += [Group(name, world.kinds[-1:], list(body))] * 2
    world.groups.append(Group("Body", world.kinds, body))
    if len(world.kinds) > 2:
        pair = dice.sample(world.kinds, 2)
        world.groups.append(Group(f"{pair[0].name} | {pair[1].name}", pair, body))
    owners = [kind for kind in world.kinds if dice.chance(0.3)]
    if owners:
        world.groups += [Group("Pool", owners, pool, parts=2)] * 2


def synthesis(world: World, kind: Kind, pool: list[Slot]) -> Lines:
    dice = world.dice
    own = slots_of(dice, {world.new_name("x"): dice.choice(OTHER_TYPES) for _ in range(dice.randint(0, 3))})
    own += [reference(world, "link", [world.group_of(kind)]) for _ in range(dice.randint(0, 2))]
    lines = ["is Body", *(slot.declaration() for slot in own)]
    if any(group.parts and kind in group.kinds for group in world.groups):
        lines += ["has left: Pool", "has right: Pool(amount: 2)"]
        own += [replace(slot, name=f"{part}.{slot.name}") for part in ("left", "right") for slot in pool]
    # One kind's constant, or formula, in place of a field that the others store.
    for slot in [slot for slot in kind.fields if not slot.is_writable and dice.chance(0.25)]:
        kind.fields.remove(slot)
        stored = Slot("self", "entity", Group(kind.name, [kind], [each for each in kind.fields if each.is_writable]))
        alone = Scope(replace(world, variables=[each for each in world.variables if not each.group]), budget=0)
        lines.append(f"let {slot.name} = {value(alone.only([stored] * dice.chance(0.5)), slot.type, 1)}")
    kind.fields += own
    world.group_of(kind).fields += own
    lines += [computed_field(world, kind) for _ in range(dice.randint(0, 2))]
    return braced(f"synthesis {kind.name}", lines) + [f"capacity {kind.name} = {kind.capacity}"] * kind.is_spawned


def named_entities(world: World, kind: Kind) -> Lines:
    constants = Scope(replace(world, variables=[], functions=[], queries=[]), budget=0)
    plain = replace(kind, fields=[slot for slot in kind.fields if slot.type != "text"])
    count = kind.capacity if not kind.is_spawned else world.dice.chance(0.3)
    names = [world.new_name("named") for _ in range(count)]
    world.variables += [Slot(name, "entity", world.group_of(kind), may_be_gone=kind.is_mortal) for name in names[:2]]
    return [f"entity {name} = {kind.name}({initialisers(constants, plain, 0.6)})" for name in names]


def population(world: World, kind: Kind) -> Lines:
    dice = world.dice
    count = min(kind.capacity, dice.weighted((5, dice.randint(5, 45)), (3, 70), (1, 300), (1, 600), (0.3, 0)))
    given = [f"{slot.name}: {dice.choice(spreads)}" for slot in kind.fields
             if (spreads := SPREADS.get(slot.name, SPREADS.get(slot.type))) and dice.chance(0.9)]
    return [f"for i in 0..{count} {{ spawn {kind.name}({', '.join(given)}) else {{ }} }}"] * kind.is_spawned


def links(world: World, kind: Kind) -> Lines:
    return [f"for a in {kind.name} {{ for b in {slot.group.name} limit random(0, 40) {{ a.{slot.name} = b }} }}"
            for slot in kind.fields if slot.group]


def function(world: World) -> Lines:
    made = Routine(world.new_name("fn"), parameters(world), world.dice.choice(("int", "int", "float", "bool", "vec2")))
    scope = Scope(world, list(made.parameters), budget=world.dice.choice((700, 700, 200_000)))
    body = braced(f"if {boolean(scope, 2)}", [f"return {value(scope, made.result, 1)}"]) * world.dice.chance(0.4)
    rows = query(scope, 0, 2, is_plain=True) if made.result == "int" and world.dice.chance(0.4) else None
    body.append(f"return count({rows.text}) % 37" if rows else f"return {value(scope, made.result, 3)}")
    made.cost = scope.peak[0]
    world.functions.append(made)
    return braced(f"fn {made.name}({declarations(made.parameters)}): {made.result}", body)


def reaction(world: World) -> Lines:
    dice = world.dice
    made = Routine(world.new_name("act"), parameters(world), dice.choice(("", "", "int")), despawns=dice.chance(0.3))
    scope = Scope(world, [replace(slot) for slot in made.parameters], budget=dice.choice((1, 700, 200_000)), draws=True,
                  despawns=made.despawns, is_rule=not made.result, first_event=len(world.events))
    body = block(scope, 1) + [f"return {value(scope, 'int', 1)}"] * bool(made.result)
    made.cost = scope.peak[0]
    world.reactions.append(made)
    return braced(f"reaction {made.name}({declarations(made.parameters)}){': int' * bool(made.result)}", body)


def named_query(world: World) -> Lines:
    rows = query(Scope(world, budget=5000), 1)
    if rows is None:
        return []
    outputs = [replace(slot, type="int") if slot.type == "position" else slot for slot in rows.scope.slots]
    world.queries.append(Routine(world.new_name("rows"), outputs, cost=rows.scope.peak[0]))
    return [f"query {world.queries[-1].name}({declarations(outputs)}) = {rows.text}"]


def flow(world: World) -> Lines:
    dice = world.dice
    options = ((0.3, [f"pause acting while {phase(world)}"]),
               (0.12, [f"rule again if ticks() == {dice.randint(0, 5)} {{ restart() }}"]),
               (0.15, ["capacity checkpoint = 2", f"rule save if {phase(world)} {{ checkpoint() }}",
                       "rule undo if ticks() % 4 == 3 { if rewind() { seen += 1 } }"]))
    return [line for probability, lines in options if dice.chance(probability) for line in lines]


def test(world: World, ticks: int, meddles: bool) -> Lines:
    lines: Lines = []
    for step in ("hold player.fire", "hold player.steer = -0.5", "release player.fire")[:ticks]:
        scope = Scope(world, budget=5000, reads_events=True, draws=True, despawns=True)
        lines += [f"tick {max(ticks // 3, 1)}", step]
        lines += braced("if true", block(scope, 2)) if meddles and world.dice.chance(0.5) else []
    return braced(f'test "{ticks} ticks"', lines)


def base_logic(world: World) -> Lines:
    dice = world.dice
    body, pool = slots_of(dice, BODY), slots_of(dice, POOL)
    add_groups(world, body, pool)
    variables = slots_of(dice, {world.new_name("g"): each for each in ("int", "row", *dice.sample(OTHER_TYPES, 3))})
    variables += [reference(world, "chosen", [])] * dice.chance(0.5)
    world.variables += variables
    lines = [*PRELUDE, f"ident Body {{ {declarations(body)} }}", f"ident Pool {{ {declarations(pool)} }}"]
    lines += [f"{'keep ' * (not slot.group and dice.chance(0.15))}var {slot.declaration()}" for slot in variables]
    lines += [line for kind in world.kinds for line in synthesis(world, kind, pool)]
    lines += [line for kind in world.kinds for line in named_entities(world, kind)]
    filling = [line for fill in (population, links) for kind in world.kinds for line in fill(world, kind)]
    lines += braced("start", filling)
    makers: list[Callable[[World], Lines]] = [event, event, function, function, named_query, reaction, reaction]
    lines += [line for maker in makers if dice.chance(0.5) for line in maker(world)]
    return lines + (conversation(world, has_input=False, is_public=True) if dice.chance(0.3) else [])


def program(seed: int) -> str:
    dice = Dice(seed)
    world = World(dice, is_reckless=dice.chance(0.2))
    lines = braced("logic base", base_logic(world))
    lines += braced("logic acting", ["use base", *rules(world, dice.randint(0, 3), has_input=False)])
    game = ["use base", "use acting", "input player { fire: [key.space], steer: [axis(key.a, key.d)] }"]
    if dice.chance(0.15):
        game += braced("start", block(Scope(world, budget=5000, draws=True, despawns=True), 2))
    game += rules(world, dice.randint(2, 7), has_input=True) + flow(world)
    game += show(world) if dice.chance(0.15) else []
    meddles = dice.chance(0.3)
    game += [line for ticks in (1, 3, 9) for line in test(world, ticks, meddles)]
    return "\n".join(lines + braced("game trial", game)) + "\n"


if __name__ == "__main__":
    sys.stdout.write(program(int(sys.argv[1])))
