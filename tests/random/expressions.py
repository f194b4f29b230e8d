"""Random expressions and queries. Values come from small sets, so that joins find matches."""
from __future__ import annotations

from dataclasses import replace
from typing import Callable, NamedTuple

from world import ROW_LENGTH, SMALL, Group, Routine, Scope, Slot

LARGEST = 1_000_000_000
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")


class Int(NamedTuple):
    text: str
    bound: int  # of its magnitude


class Query(NamedTuple):
    text: str
    scope: Scope


def read(scope: Scope, type_name: str) -> str | None:
    place = scope.pick(lambda slot: slot.type == type_name)
    return place.name if place else None


def fit(scope: Scope, number: Int, bound: int) -> str:
    dice = scope.world.dice
    if number.bound <= bound or scope.world.slips():
        return number.text
    limit = dice.randint(2, min(bound, SMALL))
    return f"({number.text} % {limit})" if dice.chance(0.7) else f"clamp({number.text}, -{limit}, {limit})"


def index(scope: Scope, depth: int) -> str:
    counter = scope.pick(lambda slot: slot.type == "position")
    if counter and scope.world.dice.chance(0.8):
        return counter.name + (" + 1" if scope.world.slips() else "")
    number = integer(scope, depth).text
    return f"{number} + trace" if scope.world.slips() else f"{number} % {ROW_LENGTH}"


def call(scope: Scope, routine: Routine, depth: int) -> str | None:
    arguments = []
    for parameter in routine.parameters:
        argument = value_for(scope, parameter, depth)
        if argument is None:
            return None
        arguments.append(argument)
    return f"{routine.name}({', '.join(arguments)})"


def call_function(scope: Scope, result: str, depth: int) -> str | None:
    function = scope.world.dice.maybe([each for each in scope.world.functions if each.result == result])
    return call(scope, function, depth) if function and scope.affords(function.cost) else None


def value_for(scope: Scope, slot: Slot, depth: int) -> str | None:
    group = slot.group
    if group is None:
        return value(scope, slot.type, depth)
    living = scope.entities()
    fitting = [place.name for place in scope.places()
               if place.group and group.covers(place.group) and (slot.is_optional or place in living)]
    return scope.world.dice.maybe(fitting * 3 + ["none"] * slot.is_optional)


def int_leaf(scope: Scope) -> Int:
    dice = scope.world.dice

    def through(type_name: str, form: str) -> Callable[[], Int | None]:
        return lambda: Int(form.format(place), SMALL) if (place := read(scope, type_name)) else None

    extreme = dice.choice((2147483647, 2147483600, 65536, 46341))
    return dice.attempt(
        (10, through("int", "{}")), (3, through("position", "{}")), (1, through("tally", "({} % 11)")),
        (1, through("ivec2", "{}." + dice.choice("xy"))), (0.4, through("Dir", "int({})")),
        (0.3, through("text", "len({})")), (0.4, through("Pair", "{}.low")),
        (0.5, lambda: Int("(ticks() % 7)", 7)),
        (0.2, lambda: Int(str(extreme), 1 if scope.world.is_reckless and dice.chance(0.2) else extreme)),
        (4, lambda: Int(str(dice.randint(-2, 9)), 9)))


def arithmetic(scope: Scope, depth: int) -> Int | None:
    dice = scope.world.dice
    left, right = integer(scope, depth), integer(scope, depth)
    divisor = dice.choice((1, 2, 3, 4, 7, 8, -1, -3))
    larger = max(left.bound, right.bound)
    guarded = f"{right.text} != 0 ? div({left.text}, {right.text}) : 0"
    made = dice.weighted(
        (4, Int(f"({left.text} {dice.choice('+-')} {right.text})", left.bound + right.bound)),
        (1.5, Int(f"({left.text} * {right.text})", left.bound * right.bound)),
        (1.5, Int(f"({left.text} % {divisor})", abs(divisor))), (1, Int(f"div({left.text}, {divisor})", left.bound)),
        (0.4, Int(f"div({left.text}, {right.text})" if scope.world.slips() else f"({guarded})", left.bound)),
        (1, Int(f"{dice.choice(('min', 'max'))}({left.text}, {right.text})", larger)),
        (1, Int(f"{dice.choice(('abs', 'sign', '-'))}({left.text})", left.bound + 1)))
    return made if made.bound <= LARGEST else None


def int_choice(scope: Scope, depth: int) -> Int:
    then, otherwise = integer(scope, depth), integer(scope, depth)
    return Int(f"({boolean(scope, depth)} ? {then.text} : {otherwise.text})", max(then.bound, otherwise.bound))


def int_aggregate(scope: Scope, depth: int) -> Int | None:
    rows = query(replace(scope, draws=False), depth, most_sources=2)
    if rows is None:
        return None
    most = rows.scope.turns // scope.turns
    element = fit(scope, integer(rows.scope, depth), SMALL)
    extreme = f"{scope.world.dice.choice(('min', 'max'))}({element} for {rows.text})"
    return scope.world.dice.weighted(
        (3, Int(f"count({rows.text})", most)), (2, Int(f"sum({element} for {rows.text})", most * SMALL)),
        (1, Int(extreme if scope.world.slips() else f"(any({rows.text}) ? {extreme} : 0)", SMALL)))


def rounded(scope: Scope, depth: int) -> Int:
    number = real(scope, depth)
    number = number if scope.world.slips() else f"clamp({number}, -30, 30)"
    return Int(f"{scope.world.dice.choice(('floor', 'ceil', 'round'))}({number})", 30)


def integer(scope: Scope, depth: int) -> Int:
    if depth <= 0:
        return int_leaf(scope)
    depth -= 1
    return scope.world.dice.attempt(
        (5, lambda: int_leaf(scope)), (5, lambda: arithmetic(scope, depth)), (0.8, lambda: int_choice(scope, depth)),
        (1, lambda: int_aggregate(scope, depth)), (0.6, lambda: rounded(scope, depth)),
        (1, lambda: Int(f"{row}[{index(scope, depth)}]", SMALL) if (row := read(scope, "row")) else None),
        (0.4, lambda: Int(f"STEPS[{direction(scope, depth)}]", 3)),
        (0.4, lambda: Int("random(0, 6)", 6) if scope.draws else None),
        (2, lambda: Int(text, SMALL) if (text := call_function(scope, "int", depth)) else None))


def float_sum(scope: Scope, depth: int, type_name: str) -> str | None:
    rows = query(replace(scope, draws=False), depth, most_sources=1)
    return f"sum({value(rows.scope, type_name, depth)} for {rows.text})" if rows else None


def real(scope: Scope, depth: int) -> str:
    dice = scope.world.dice
    deeper = depth > 0
    depth -= 1
    return dice.attempt(
        (5, lambda: read(scope, "float")),
        (3, lambda: f"{place}.{dice.choice('xy')}" if (place := read(scope, "vec2")) else None),
        (3, lambda: dice.choice(("0.0", "0.5", "1.0", "-1.5", "2.0", "0.1", "3.0", "8.0"))),
        (0.2, lambda: dice.choice(("-0.0", "1e30", "-1e30", "1e-40", "(1 / 0)", "(0 / 0)", "16777216.0"))),
        (0.3, lambda: "axis(.player, .steer)" if scope.has_input else None),
        (2, lambda: f"float({integer(scope, depth).text})"),
        (5 * deeper, lambda: f"({real(scope, depth)} {dice.choice('++--**/%')} {real(scope, depth)})"),
        (deeper, lambda: f"{dice.choice(('abs', 'sign', 'sqrt', 'sin', '-'))}({real(scope, depth)})"),
        (deeper, lambda: f"{dice.choice(('min', 'max'))}({real(scope, depth)}, {real(scope, depth)})"),
        (deeper / 2, lambda: f"length({vector(scope, depth)})"),
        (deeper / 2, lambda: f"({boolean(scope, depth)} ? {real(scope, depth)} : {real(scope, depth)})"),
        (deeper / 2, lambda: float_sum(scope, depth, "float")),
        (deeper, lambda: call_function(scope, "float", depth)))


def vector(scope: Scope, depth: int) -> str:
    dice = scope.world.dice
    deeper = depth > 0
    depth -= 1
    return dice.attempt(
        (8, lambda: read(scope, "vec2")), (2, lambda: f"({real(scope, depth)}, {real(scope, depth)})"),
        (1, lambda: f"vec2({cell(scope, depth)})"),
        (3 * deeper, lambda: f"({vector(scope, depth)} {dice.choice('+-')} {vector(scope, depth)})"),
        (deeper, lambda: f"({vector(scope, depth)} * {real(scope, depth)})"),
        (deeper / 2, lambda: f"({boolean(scope, depth)} ? {vector(scope, depth)} : {vector(scope, depth)})"),
        (deeper / 2, lambda: float_sum(scope, depth, "vec2")),
        (deeper, lambda: call_function(scope, "vec2", depth)))


def cell(scope: Scope, depth: int) -> str:
    return scope.world.dice.attempt(
        (4, lambda: read(scope, "ivec2")),
        (1, lambda: f"(({place} + (1, 2)) % 5)" if (place := read(scope, "ivec2")) else None),
        (2, lambda: f"({value(scope, 'int', depth - 1)}, {value(scope, 'int', depth - 1)})"))


def direction(scope: Scope, depth: int) -> str:
    dice = scope.world.dice
    return dice.attempt((3, lambda: read(scope, "Dir")), (1, lambda: "Dir." + dice.choice(("up", "down", "left"))),
                        (1, lambda: f"Dir({integer(scope, depth - 1).text} % {4 if scope.world.slips() else 3})"))


def words(scope: Scope, depth: int) -> str:
    dice = scope.world.dice
    return dice.attempt((3, lambda: read(scope, "text")), (4, lambda: dice.choice(('""', '"a"', '"é1"', '"n3"'))),
                        (depth > 0, lambda: '"n{' + value(scope, dice.choice(("int", "Dir", "float")), 0) + '}"'))


def compare_entities(scope: Scope) -> str | None:
    dice = scope.world.dice
    left = scope.pick(lambda slot: slot.group is not None)
    if left is None or left.group is None:
        return None
    group, name = left.group, left.name
    right = scope.pick(lambda slot: slot.group is not None and slot.name != name
                       and (group.covers(slot.group) or slot.group.covers(group)))
    if left.is_optional and (right is None or dice.chance(0.4)):
        return f"({left.name} {dice.choice(COMPARISONS[:2])} none)"
    if right is None:
        return None
    is_ordered = not (left.is_optional or right.is_optional)
    return f"({left.name} {dice.choice(COMPARISONS if is_ordered else COMPARISONS[:2])} {right.name})"


def comparison(scope: Scope, depth: int) -> str:
    dice = scope.world.dice
    type_name = dice.weighted((8, "wide"), (4, "float"), (1, "Dir"), (1, "ivec2"), (0.5, "text"), (0.2, "Pair"))
    operator = dice.choice(COMPARISONS if type_name in ("wide", "float") else COMPARISONS[:2])
    return f"({value(scope, type_name, depth)} {operator} {value(scope, type_name, depth - 1)})"


def boolean(scope: Scope, depth: int) -> str:
    dice = scope.world.dice
    deeper = depth > 0
    depth -= 1
    return dice.attempt(
        (2, lambda: read(scope, "bool")), (7, lambda: comparison(scope, depth)), (1.5, lambda: compare_entities(scope)),
        (0.1, lambda: dice.choice(("true", "false"))),
        (0.3, lambda: f"{dice.choice(('is_down', 'was_down'))}(.player, .fire)" if scope.has_input else None),
        (2 * deeper, lambda: f"({boolean(scope, depth)} {dice.choice(('and', 'or'))} {boolean(scope, depth)})"),
        (deeper / 2, lambda: f"(not {boolean(scope, depth)})"),
        (deeper, lambda: f"any({rows.text})" if (rows := query(replace(scope, draws=False), depth, 1)) else None),
        (deeper, lambda: call_function(scope, "bool", depth)))


def value(scope: Scope, type_name: str, depth: int) -> str:
    """The type `wide` is an int of any size."""
    if type_name == "wide":
        return integer(scope, depth).text
    if type_name in ("int", "tally"):
        return fit(scope, integer(scope, depth), SMALL)
    if type_name == "row":
        return read(scope, "row") or "DIGITS"
    if type_name == "Pair":
        made = f"Pair(low: {value(scope, 'int', depth - 1)}, at: {vector(scope, depth - 1)})"
        return scope.world.dice.choice((read(scope, "Pair") or made, made))
    makers = {"float": real, "bool": boolean, "vec2": vector, "ivec2": cell, "Dir": direction, "text": words}
    return makers[type_name](scope, depth)


def bind(scope: Scope, type_name: str, group: Group | None = None) -> Slot:
    slot = Slot(scope.world.new_name("e" if group else "v"), type_name, group)
    scope.slots.append(slot)
    return slot


def widen(scope: Scope, turns: int) -> bool:
    if not scope.affords(turns):
        return False
    scope.turns *= max(turns, 1)
    return True


def entity_source(scope: Scope) -> str | None:
    dice = scope.world.dice
    earlier = [slot.group for slot in scope.slots if slot.group and slot.group in scope.world.groups]
    group = dice.choice(earlier if earlier and dice.chance(0.35) else scope.world.groups)
    return f"{bind(scope, 'entity', group).name} in {group.name}" if widen(scope, group.rows()) else None


def reference_source(scope: Scope) -> str | None:
    place = scope.pick(lambda slot: slot.group is not None and (slot.is_optional or slot.may_be_gone))
    return f"{bind(scope, 'entity', place.group).name} in {place.name}" if place else None


def counting_source(scope: Scope) -> str | None:
    dice = scope.world.dice
    turns = dice.choice((1, 2, 4, 5, 7, 8, ROW_LENGTH, ROW_LENGTH))
    type_name, rows = dice.weighted(
        (4, ("position", f"{dice.choice((0, 0, 1))}..{turns}")), (1, ("Dir", "Dir")),
        (1, ("position", f"0..({integer(scope, 0).text} % {turns})")), (1, ("int", value(scope, "row", 0))))
    return f"{bind(scope, type_name).name} in {rows}" if widen(scope, ROW_LENGTH) else None


def pattern_argument(scope: Scope, outside: Scope, parameter: Slot) -> str:
    dice = scope.world.dice
    group = parameter.group
    wanted = value_for(outside, parameter, 0) if dice.chance(0.25) else None
    if wanted or dice.chance(0.1):
        return wanted or "_"
    if group is None:
        return bind(scope, parameter.type).declaration()
    narrower = dice.choice([each for each in scope.world.groups if group.covers(each)])
    return f"_: {narrower.name}" if dice.chance(0.15) else bind(scope, "entity", narrower).declaration()


def pattern_source(scope: Scope, routines: list[Routine]) -> str | None:
    routine = scope.world.dice.maybe(routines)
    if routine is None or not widen(scope, routine.cost):
        return None
    if routine in scope.world.events:
        scope.first_event = max(scope.first_event, scope.world.events.index(routine) + 1)
    outside = scope.inner()
    return f"{routine.name}({', '.join(pattern_argument(scope, outside, each) for each in routine.parameters)})"


def let_source(scope: Scope, depth: int) -> str:
    type_name = scope.world.dice.choice(("int", "int", "float", "vec2", "bool"))
    made = value(scope, type_name, depth)
    return f"let {bind(scope, type_name).name} = {made}"


def zip_source(scope: Scope) -> str | None:
    groups = scope.world.dice.choices(scope.world.groups, k=2)
    if not widen(scope, max(group.rows() for group in groups)):
        return None
    return f"zip({', '.join(bind(scope, 'entity', group).name + ' in ' + group.name for group in groups)})"


def cells_source(scope: Scope) -> str | None:
    if not widen(scope, ROW_LENGTH):
        return None
    return f"cells(MAP, {bind(scope, 'ivec2').declaration()}, {bind(scope, 'text').declaration()})"


def source(scope: Scope, depth: int, is_first: bool) -> str | None:
    return scope.world.dice.make(
        (12, lambda: entity_source(scope)), (2, lambda: reference_source(scope)), (1.5, lambda: counting_source(scope)),
        (3 * scope.reads_events, lambda: pattern_source(scope, scope.world.events)),
        (1, lambda: pattern_source(scope, scope.world.queries)), (not is_first, lambda: let_source(scope, depth)),
        (0.3, lambda: zip_source(scope)), (0.2, lambda: cells_source(scope)))


def drift(side: Scope) -> str:
    """Sometimes a term that changes though nothing assigns it."""
    return side.world.dice.weighted(
        (20, ""), (1, " + ticks() % 3"), (side.has_input, " + (is_down(.player, .fire) ? 2 : 0)"))


def geometry(side: Scope, name: str) -> str:
    """Mostly the plain field that a game would use."""
    usual = side.pick(lambda slot: slot.name.endswith("." + name))
    if usual is None or side.world.dice.chance(0.2):
        return vector(side, 1)
    return usual.name + drift(side)


def join_condition(own: Scope, other: Scope) -> str | None:
    """A test of a form that an index can answer."""
    dice = own.world.dice
    left, right = (own, other) if dice.chance(0.5) else (other, own)
    type_name = dice.weighted((5, "wide"), (3, "ivec2"), (1, "float"), (0.5, "Dir"))
    radius = dice.weighted((4, dice.choice(("0", "2", "3", "5.5"))), (1, real(left, 0)),
                           (1, f"{real(left, 0)} + {real(right, 0)}"))
    places = [geometry(side, "pos") for side in (left, right)]
    sizes = [geometry(side, "size") for side in (left, right)]
    keys = [value(side, type_name, dice.randint(0, 1)) + drift(side) * (type_name != "Dir") for side in (left, right)]
    return dice.weighted(
        (4, f"overlaps({places[0]}, {sizes[0]}, {places[1]}, {sizes[1]})"),
        (3, f"within({places[0]}, {places[1]}, {radius})"),
        (4, " == ".join(keys)),
        (1, compare_entities(own.only(own.slots + other.slots))))


def where_clause(scope: Scope, fresh: list[Slot], depth: int) -> list[str]:
    dice = scope.world.dice
    earlier = [slot for slot in scope.slots if slot not in fresh]
    conditions = [boolean(scope, depth) for _ in range(dice.weighted((5, 0), (4, 1), (1, 2)))]
    join = join_condition(scope.only(fresh), scope.only(earlier[-2:])) if earlier and dice.chance(0.75) else None
    if join:
        conditions.insert(dice.randint(0, len(conditions)), join)
    pair = scope.entities()[-2:]
    if len(pair) == 2 and pair[0].group is pair[1].group and dice.chance(0.6):
        order = f"{pair[0].name} {dice.choice(('<', '<', '>', '!='))} {pair[1].name}"
        conditions.insert(dice.randint(0, len(conditions)), order)
    return conditions


def query(outer: Scope, depth: int, most_sources: int = 3, is_plain: bool = False) -> Query | None:
    """A plain one goes through entities alone, with no `order by` or `limit`."""
    dice = outer.world.dice
    scope = replace(outer.inner(), draws=False)
    sources: list[str] = []
    fresh: list[Slot] = []
    for _ in range(most_sources if is_plain else min(most_sources, dice.weighted((5, 1), (5, 2), (1, 3)))):
        known = len(scope.slots)
        made = entity_source(scope) if is_plain else source(scope, depth, not sources)
        if made:
            sources.append(made)
            fresh = scope.slots[known:]
    if not sources:
        return None
    conditions = where_clause(scope, fresh, depth)
    text = ", ".join(sources) + (" where " + " and ".join(conditions) if conditions else "")
    if not is_plain and dice.chance(0.15):
        text += f" order by {value(scope, dice.choice(('wide', 'float', 'bool')), depth)}{dice.choice(('', ' desc'))}"
    if not is_plain and dice.chance(0.7 if " order by " in text else 0.08):
        text += f" limit {dice.choice((0, 1, 1, 2, 3, 5, 64, 65, integer(replace(outer, draws=False), 0).text))}"
    return Query(text, replace(scope, draws=outer.draws))
