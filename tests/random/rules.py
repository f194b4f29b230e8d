"""Random rules, in the shapes that the planner's passes look for, and the events between them."""
from __future__ import annotations

from dataclasses import replace
from typing import Callable

from expressions import Query, bind, boolean, entity_source, pattern_source, query, value, where_clause
from statements import (MOST_EMITTING_TURNS, Lines, aggregates_block, any_block, assignment, block, braced, crossing,
                        despawn, despawn_linked, spawn, straight_block, trace, unordered_block, unordered_update)
from world import Routine, Scope, Slot, World


def declarations(slots: list[Slot]) -> str:
    return ", ".join(slot.declaration() for slot in slots)


def parameters(world: World) -> list[Slot]:
    dice = world.dice
    types = dice.choices(("entity", "int", "float", "vec2", "ivec2", "Dir", "text", "Pair", "row"),
                         (8, 6, 1, 2, 2, 1, 0.5, 0.5, 0.3), k=dice.randint(0, 3))
    return [Slot(world.new_name("p"), each, dice.choice(world.groups) if each == "entity" else None) for each in types]


def event(world: World, subjects: list[Slot] | None = None) -> Lines:
    values = [slot for slot in parameters(world) if subjects is None or not slot.group]
    made = Routine(world.new_name("event"), (subjects or []) + values, cost=300)
    world.events.append(made)
    lines = [f"{'export ' * world.dice.chance(0.1)}event {made.name}({declarations(made.parameters)})"]
    return lines + [f"capacity {made.name} = 30000"] * world.dice.chance(0.3)


def event_rows(scope: Scope, events: list[Routine]) -> Query | None:
    text = pattern_source(scope, events)
    conditions = where_clause(replace(scope, draws=False), scope.slots, 1) if scope.world.dice.chance(0.4) else []
    return Query(text + (" where " + " and ".join(conditions) if conditions else ""), scope) if text else None


def event_join(scope: Scope, events: list[Routine]) -> Query | None:
    makers: list[Callable[[], str | None]] = [lambda: pattern_source(scope, events), lambda: entity_source(scope)]
    scope.world.dice.shuffle(makers)
    first = makers[0]()
    known = len(scope.slots)
    second = makers[1]()
    conditions = where_clause(replace(scope, draws=False), scope.slots[known:], 0) or ["true"]
    return Query(f"{first}, {second} where {' and '.join(conditions)}", scope) if first and second else None


def every_row(scope: Scope) -> Query:
    group = max(scope.world.dice.sample(scope.world.groups, 2), key=lambda each: each.rows() / len(each.kinds) ** 2)
    return Query(f"{bind(scope, 'entity', group).name} in {group.name}", replace(scope, turns=group.rows()))


def short_block(scope: Scope, depth: int) -> Lines:
    """Touches little, and so leaves the planner free to move it."""
    return scope.world.dice.attempt(
        (4, lambda: assignment(scope, depth - 1)), (2, lambda: unordered_update(scope)), (2, lambda: trace(scope, 1)),
        (2, lambda: despawn(scope)), (1, lambda: spawn(scope)), (6, lambda: crossing(scope)))


def counting_block(scope: Scope, depth: int) -> Lines:
    """A loop that adds to a local, which the planner may keep in lanes."""
    total = bind(scope, "tally")
    total.is_writable = True
    rows = every_row(replace(scope.inner(), is_loop=True))
    step = f"{total.name} += {value(replace(rows.scope, budget=0, draws=False), 'int', 1)}"
    rest = despawn_linked(rows.scope) if scope.world.dice.chance(0.6) else None
    body = [step, *(rest or scope.world.dice.choice((short_block, straight_block, block))(rows.scope, depth - 2))]
    return [f"var {total.name} = 0", *braced(f"for {rows.text}", body), f"seen += {total.name} % 1000"]


def rule_of(world: World, rows: Query | None, body: Callable[[Scope, int], Lines]) -> Lines:
    head = f"rule {world.new_name('rule')} when {'first ' * world.dice.chance(0.06)}"
    return braced(head + rows.text, body(rows.scope, 2)) if rows else []


def rule_scope(world: World, has_input: bool) -> Scope:
    return Scope(world, has_input=has_input, reads_events=True, draws=True, despawns=world.dice.chance(0.6),
                 is_rule=True)


def plain_rule(world: World, has_input: bool) -> Lines:
    scope = rule_scope(world, has_input)
    condition = f" if {boolean(replace(scope, draws=False), 2)}" * world.dice.chance(0.4)
    return braced(f"rule {world.new_name('rule')}{condition}", world.dice.choice((block, counting_block))(scope, 3))


def query_rule(world: World, has_input: bool) -> Lines:
    scope = rule_scope(world, has_input)
    find: Callable[[], Query | None]
    find, body = world.dice.weighted(
        (4, (lambda: query(scope, 2), any_block)), (3, (lambda: query(scope, 1, 2, is_plain=True), any_block)),
        (3, (lambda: query(scope, 0, 2, is_plain=True), short_block)),
        (2, (lambda: query(scope, 0, 2, is_plain=True), unordered_block)),
        (2, (lambda: query(scope, 1, 1, is_plain=True), any_block)), (4, (lambda: every_row(scope), straight_block)),
        (2, (lambda: every_row(scope), aggregates_block)), (2, (lambda: query(scope, 1, 1), short_block)),
        (1, (lambda: event_rows(scope, world.events), any_block)))
    return rule_of(world, find(), body)


def reader(world: World, has_input: bool, heard: Routine) -> Lines:
    scope = rule_scope(world, has_input)
    rows = world.dice.choice((event_rows, event_rows, event_rows, event_join))(scope, [heard])
    return rule_of(world, rows, world.dice.choice((short_block, short_block, any_block)))


def conversation(world: World, has_input: bool, is_public: bool) -> Lines:
    """A new event, a rule that emits it about its rows, and rules that read it, mostly later in the tick. Other rules
    may also use a public one."""
    dice = world.dice
    rows = query(rule_scope(world, has_input), 1, dice.choice((1, 1, 2)), is_plain=True)
    if rows is None or (rows.scope.turns > MOST_EMITTING_TURNS and " where " not in rows.text):
        return []
    subjects = [Slot(world.new_name("p"), "entity", slot.group) for slot in rows.scope.slots]
    lines = event(world, subjects)
    said = world.events[-1]

    def emitting(scope: Scope, depth: int) -> Lines:
        before = short_block(replace(scope, despawns=False), depth) * dice.chance(0.4)
        values = [slot.name for slot in scope.slots[:len(subjects)]]
        values += [value(scope, slot.type, 1) for slot in said.parameters[len(subjects):]]
        return [*before, f"emit {said.name}({', '.join(values)})"]

    parts = [rule_of(world, rows, emitting), *(reader(world, has_input, said) for _ in range(dice.randint(1, 2)))]
    parts.insert(1, query_rule(world, has_input) * dice.chance(0.3))
    if dice.chance(0.25):
        dice.shuffle(parts)
    if not is_public:
        world.events.remove(said)
    return lines + [line for part in parts for line in sometimes_during(world, part)]


def sweeps(world: World, has_input: bool) -> Lines:
    """Several rules that go through the largest kind and use few of its fields, so that they depend on each other."""
    dice = world.dice
    whole = world.group_of(max(world.kinds, key=lambda kind: kind.capacity))
    numbers = [slot for slot in whole.fields if slot.type in ("int", "tally", "float")]
    group = replace(whole, fields=dice.sample(numbers, 3) + [slot for slot in whole.fields if slot.group])
    lines: Lines = []
    for _ in range(dice.randint(2, 4)):
        scope = replace(rule_scope(world, has_input), turns=group.rows())
        rows = Query(f"{bind(scope, 'entity', group).name} in {group.name}", scope)
        lines += sometimes_during(world, rule_of(world, rows, dice.weighted((3, straight_block), (2, short_block))))
    return lines


def helper_calls(world: World, has_input: bool) -> Lines:
    """A reaction that is small enough to be put into the loop that calls it, and that may return early."""
    rows = every_row(rule_scope(world, has_input))
    name, subject = world.new_name("helper"), rows.scope.slots[-1]
    scope = Scope(world, [replace(subject)], budget=0)
    body = [f"if {boolean(scope, 0)} {{ return }}", *(unordered_update(scope) or trace(scope, 0))]
    return (braced(f"reaction {name}({subject.declaration()})", body)
            + rule_of(world, rows, lambda inner, _: [f"{name}({subject.name})", *trace(inner, 0)]))


def sometimes_during(world: World, lines: Lines) -> Lines:
    return braced(f"during {phase(world)}", lines) if world.dice.chance(0.12) else lines


def rules(world: World, count: int, has_input: bool) -> Lines:
    dice = world.dice
    talks = dice.choice((0.1, 0.4))
    lines: Lines = []
    for _ in range(count):
        if dice.chance(talks):
            lines += conversation(world, has_input, is_public=dice.chance(0.3))
        elif dice.chance(0.1):
            lines += sweeps(world, has_input)
        elif dice.chance(0.04):
            lines += helper_calls(world, has_input)
        elif world.events and dice.chance(0.15 if has_input else 0.5):
            lines += sometimes_during(world, reader(world, has_input, world.events[-1]))
        else:
            lines += sometimes_during(world, dice.weighted((7, query_rule), (2, plain_rule))(world, has_input))
    return lines


def show(world: World) -> Lines:
    """No hash sees what it draws, but it must build, and it may share routines and indexes with the rules."""
    rows = query(Scope(world), 2)
    body = braced(f"show dots when {rows.text}", [f"emit dot({value(rows.scope, 'int', 2)})"]) if rows else []
    return ["export channel dot(n: int)", *body]


def phase(world: World) -> str:
    return world.dice.choice(("ticks() % 3 != 1", "ticks() % 2 == 0", "ticks() > 2", "trace % 2 == 0"))
