"""Random statements, as lines. A block opens and closes on lines of its own, which the shrinker relies on."""
from __future__ import annotations

from dataclasses import replace
from typing import Callable

from expressions import bind, boolean, call, direction, index, integer, query, real, value, value_for, vector
from world import ROW_LENGTH, Kind, Scope, Slot

Lines = list[str]
MOST_EMITTING_TURNS = 20_000
SINKS = {"int": "seen += {}", "tally": "seen += {} % 50", "float": "level += clamp({}, -99, 99)",
         "vec2": "level += clamp({}.y, -99, 99)"}


def braced(head: str, body: Lines) -> Lines:
    return [f"{head} {{", *(f"  {line}" for line in body), "}"]


def with_else(lines: Lines, body: Lines) -> Lines:
    return lines[:-1] + braced("} else", body)


def assignment(scope: Scope, depth: int) -> Lines | None:
    dice = scope.world.dice
    place = scope.pick(lambda slot: slot.is_writable)
    if place is None:
        return None
    name = place.name
    if place.type == "tally":
        return [f"{name} {dice.choice('++-')}= {dice.choice(('1', value(scope, 'int', depth)))}"]
    if place.type == "row" and dice.chance(0.9):
        return [f"{name}[{index(scope, depth - 1)}] = {value(scope, 'int', depth)}"]
    if place.type == "Pair" and dice.chance(0.6):
        return [dice.choice((f"{name}.low = {value(scope, 'int', depth)}", f"{name}.at.y = {real(scope, depth)}"))]
    if place.type == "vec2" and dice.chance(0.7):
        return [dice.choice((f"{name} += {vector(scope, 0)} * 0.25", f"{name}.x = {real(scope, depth)}",
                             f"{name}[{integer(scope, 0).text} % 2] -= 1.5"))]
    made = value_for(scope, place, depth)
    return [f"{name} = {made}"] if made else None


def unordered_update(scope: Scope) -> Lines | None:
    """What a body can do without noticing the order of its rows."""
    dice = scope.world.dice
    place = scope.pick(lambda slot: slot.is_writable and slot.type in ("tally", "bool", "int"))
    if place is None:
        return None
    forms = {"tally": ("+= 1", "+= 2", "-= 1"), "bool": ("= true", "= false"), "int": ("= 1", "= 2")}
    return [f"{place.name} {dice.choice(forms[place.type])}"]


def trace(scope: Scope, depth: int) -> Lines:
    """Makes the order of rows show in the hash."""
    return [f"trace = (trace * 31 + {value(scope, 'int', depth)}) % 1000003"]


def local(scope: Scope, depth: int) -> Lines:
    dice = scope.world.dice
    reference = scope.pick(lambda slot: slot.group is not None) if dice.chance(0.15) else None
    if reference:
        slot = replace(reference, name=scope.world.new_name("r"), is_optional=True, is_writable=True)
        scope.slots.append(slot)
        return [f"var {slot.declaration()} = {reference.name}"]
    type_name = dice.weighted((4, "int"), (2, "tally"), (2, "float"), (2, "vec2"), (1, "bool"), (0.4, "row"),
                              (0.4, "Pair"), (0.4, "text"))
    made = value(scope, type_name, depth)
    slot = bind(scope, type_name)
    slot.is_writable = type_name == "tally" or dice.chance(0.4)
    return [f"{'var' if slot.is_writable else 'let'} {slot.name} = {made}"]


def emit(scope: Scope, depth: int) -> Lines | None:
    event = scope.world.dice.maybe(scope.world.events[scope.first_event:])
    made = call(scope, event, depth) if event and scope.turns <= MOST_EMITTING_TURNS else None
    for slot in scope.slots:
        slot.was_emitted |= made is not None and slot.name in made
    return [f"emit {made}"] if made else None


def initialisers(scope: Scope, kind: Kind, share: float) -> str:
    given = [(slot.name, value_for(scope, slot, 1)) for slot in kind.fields if scope.world.dice.chance(share)]
    return ", ".join(f"{name}: {made}" for name, made in given if made)


def spawn(scope: Scope) -> Lines | None:
    world = scope.world
    kind = world.dice.maybe([kind for kind in world.kinds if kind.is_spawned])
    if kind is None:
        return None
    made = f"spawn {kind.name}({initialisers(scope, kind, 0.4)})"
    if scope.is_loop and world.dice.chance(0.4):
        return [f"let {bind(scope, 'entity', world.group_of(kind)).name} = {made} else {{ continue }}"]
    return [made if world.slips() else f"{made} else {{ {world.dice.choice(('', 'refused += 1'))} }}"]


def is_killable(slot: Slot) -> bool:
    return slot.group is not None and all(kind.is_mortal for kind in slot.group.kinds)


def despawn_linked(scope: Scope) -> Lines | None:
    link = scope.pick(lambda slot: slot.is_optional and is_killable(slot))
    if link is None or not scope.despawns:
        return None
    scope.doubt_entities()
    return [f"if let victim = {link.name} {{ despawn victim }}"]


def despawn(scope: Scope) -> Lines | None:
    dice = scope.world.dice
    victim = dice.maybe([slot for slot in scope.entities() if is_killable(slot) and not slot.was_emitted])
    if victim is None or not scope.despawns:
        return None
    condition = boolean(scope, 1)
    scope.doubt_entities()
    return [f"despawn {victim.name}"] if dice.chance(0.3) else braced(f"if {condition}", [f"despawn {victim.name}"])


def stencil(scope: Scope) -> Lines | None:
    """A loop through an array, whose turns may need each other's results."""
    dice = scope.world.dice
    row = scope.pick(lambda slot: slot.type == "row" and slot.is_writable)
    if row is None or not scope.affords(ROW_LENGTH):
        return None
    step = f"({row.name}[at{dice.choice((' - 1', ' - 1', ' + 1', ''))}] + at) % 17"
    return [f"for at in 1..{ROW_LENGTH - 1} {{ {row.name}[at] = {step} }}"]


def chase(scope: Scope) -> Lines | None:
    """A test, and a body that changes what it compares with: a variable, or another entity's field."""
    dice = scope.world.dice
    subject = dice.maybe(scope.entities()[-1:])
    own = scope.only([subject]).pick(lambda slot: slot.type == "int" and "." in slot.name) if subject else None
    bar = scope.pick(lambda slot: slot.type == "int" and slot.is_writable and slot is not own)
    if own is None or bar is None:
        return None
    move = f"{bar.name} = ({own.name} + {dice.randint(1, 5)}) % 11"
    return braced(f"if {own.name} {dice.choice(('<', '>', '!='))} {bar.name}", [move, *trace(scope, 0)])


def follow(scope: Scope) -> Lines | None:
    """Copies a field from or to the same field of a linked entity."""
    subject = scope.world.dice.maybe(scope.entities()[-1:])
    fields = subject.group.fields if subject and subject.group else []
    pairs = [(link, slot) for link in fields if link.group for slot in link.group.fields
             if slot in fields and slot.type == "int" and slot.is_writable]
    if subject is None or not pairs:
        return None
    link, slot = scope.world.dice.choice(pairs)
    target, source = scope.world.dice.sample((subject.name, "linked"), 2)
    step = f"{target}.{slot.name} = ({source}.{slot.name} + 1) % 13"
    return [f"if let linked = {subject.name}.{link.name} {{ {step} }}"]


def crossing(scope: Scope) -> Lines | None:
    """What makes one turn of a loop depend on another."""
    return scope.world.dice.choice((despawn_linked, stencil, chase, follow))(scope)


def react(scope: Scope, depth: int) -> Lines | None:
    reaction = scope.world.dice.maybe([each for each in scope.world.reactions if scope.despawns or not each.despawns])
    made = call(scope, reaction, depth) if reaction and scope.affords(reaction.cost) else None
    if reaction is None or made is None:
        return None
    if reaction.despawns:
        scope.doubt_entities()
    return [f"let {bind(scope, 'int').name} = {made}" if reaction.result else made]


def branch(scope: Scope, depth: int, body: Callable[[Scope, int], Lines]) -> Lines:
    lines = braced(f"if {boolean(scope, 2)}", body(scope.inner(), depth))
    return with_else(lines, body(scope.inner(), depth)) if scope.world.dice.chance(0.3) else lines


def opening(scope: Scope, depth: int) -> Lines | None:
    place = scope.pick(lambda slot: slot.is_optional)
    if place is None:
        return None
    inner = scope.inner()
    return braced(f"if let {bind(inner, 'entity', place.group).name} = {place.name}", block(inner, depth))


def match(scope: Scope, depth: int) -> Lines:
    head = f"match {direction(scope, 1)}"
    return braced(head, braced(".up", block(scope.inner(), depth)) + braced("_", block(scope.inner(), depth)))


def looping(scope: Scope) -> Scope:
    """A body that despawns may do so before any later turn, so no entity from outside it is safe to use."""
    despawns = scope.despawns and scope.world.dice.chance(0.5)
    if despawns:
        scope.doubt_entities()
    return replace(scope.inner(), despawns=despawns, is_loop=True)


def for_loop(scope: Scope, depth: int) -> Lines | None:
    dice = scope.world.dice
    rows = query(looping(scope), 1)
    if rows is None:
        return None
    if dice.chance(0.85):
        return braced(f"for {rows.text}", any_block(rows.scope, depth))
    return with_else(braced(f"for first {rows.text}", block(rows.scope, depth)), block(scope.inner(), 0))


def while_loop(scope: Scope, depth: int) -> Lines | None:
    if not scope.affords(3):
        return None
    counter = scope.world.new_name("turn")
    inner = replace(looping(scope), turns=scope.turns * 3)
    inner.slots.append(Slot(counter, "int"))
    return [f"var {counter} = 0", *braced(f"while {counter} < 3", [f"{counter} += 1", *block(inner, depth)])]


def jump(scope: Scope) -> Lines | None:
    word = scope.world.dice.maybe(["break", "continue"] * scope.is_loop + ["return"] * scope.is_rule)
    return braced(f"if {boolean(scope, 1)}", [word]) if word else None


def observed(scope: Scope, known: int) -> Lines:
    """Stores the locals that a block made, which the planner would otherwise drop."""
    return [SINKS[slot.type].format(slot.name) for slot in scope.slots[known:]
            if slot.type in SINKS and scope.world.dice.chance(0.9 if slot.is_writable else 0.4)]


def block(scope: Scope, depth: int) -> Lines:
    known = len(scope.slots)
    deeper = depth > 0
    lines: Lines = []
    for _ in range(scope.world.dice.weighted((4, 1), (4, 2), (2, 3), (1, 5))):
        lines += scope.world.dice.attempt(
            (7, lambda: assignment(scope, 2)), (1.5, lambda: unordered_update(scope)), (2, lambda: trace(scope, 1)),
            (2.5, lambda: local(scope, 2)), (3, lambda: emit(scope, 1)), (1, lambda: spawn(scope)),
            (3, lambda: despawn(scope)), (1.5, lambda: react(scope, 1)), (0.5, lambda: jump(scope)),
            (2 * deeper, lambda: branch(scope, depth - 1, block)), (2 * deeper, lambda: opening(scope, depth - 1)),
            (3 * deeper, lambda: for_loop(scope, depth - 1)), (0.3 * deeper, lambda: match(scope, depth - 1)),
            (0.3 * deeper, lambda: while_loop(scope, depth - 1)), (3, lambda: crossing(scope)))
    return lines + observed(scope, known)


def straight_block(scope: Scope, depth: int) -> Lines:
    """Assignments and branches alone, which can run in vectors; sometimes with other work after them."""
    dice = scope.world.dice
    plain = replace(scope, budget=0, draws=False)
    lines: Lines = []
    for _ in range(dice.randint(1, 3)):
        lines += dice.attempt((6, lambda: assignment(plain, 1)), (1, lambda: local(plain, 1)),
                              (2, lambda: unordered_update(plain)), (0.1, lambda: trace(plain, 0)),
                              (1.5, lambda: despawn(plain)),
                              (2 * (depth > 0), lambda: branch(plain, depth - 1, straight_block)))
    if dice.chance(0.25):
        lines += dice.attempt((1, lambda: block(scope, 1)), (1, lambda: opening(scope, 0)),
                              (4, lambda: crossing(scope)))
    return lines


def unordered_block(scope: Scope, depth: int) -> Lines:
    dice = scope.world.dice
    return [line for _ in range(dice.randint(1, 2)) for line in dice.attempt(
        (6, lambda: unordered_update(scope)), (0.3, lambda: trace(scope, 0)),
        (depth > 0, lambda: branch(scope, depth - 1, unordered_block)))]


def aggregates_block(scope: Scope, depth: int) -> Lines:
    """Several aggregates over the same rows, with other statements between them."""
    dice = scope.world.dice
    rows = query(replace(scope, draws=False), 0, most_sources=1, is_plain=True)
    if rows is None:
        return block(scope, depth)
    lines: Lines = []
    for _ in range(dice.randint(2, 4)):
        narrower = f" and {boolean(rows.scope, 0)}" if " where " in rows.text and dice.chance(0.3) else ""
        slot = Slot(scope.world.new_name("total"), dice.choice(("tally", "tally", "float", "vec2")))
        is_count = slot.type == "tally" and dice.chance(0.5)
        opener = "count(" if is_count else f"sum({value(rows.scope, slot.type, 1)} for "
        text = rows.text.replace(", 5.5)", dice.choice((", 5.5)", ", 2)", ", 7)")))
        step = [f"let {slot.name} = {opener}{text}{narrower})", SINKS[slot.type].format(slot.name)]
        if dice.chance(0.3):
            step = braced(f"if {boolean(scope, 1)}", step)
        else:
            scope.slots.append(slot)
            rows.scope.slots += [slot] * dice.chance(0.3)
        lines += step + (assignment(scope, 1) or [] if dice.chance(0.3) else [])
    return lines


def any_block(scope: Scope, depth: int) -> Lines:
    return scope.world.dice.weighted((6, block), (2, straight_block), (2, unordered_block),
                                     (0.5, aggregates_block))(scope, depth)
