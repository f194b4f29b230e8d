#!/bin/bash
# Saves and replays as a player meets them: after edits to the game, after damage, on a full disk and after a fault.
source "$(dirname "$0")/harness.sh"

export CC=tcc
KEPT=$ROOT/tests/saves
FARM=$SCRATCH/farm
"$ASTERISMC" build "$KEPT/farm.ast" --headless -o "$FARM" || exit 1

# expect_json FILTER VALUE, in the last command's output
expect_json() {
    expect_equal "$(jq --compact-output "$1" stdout)" "$2"
}

edit_farm() {
    sed "$1" "$KEPT/farm.ast" >farm.ast
    if cmp -s farm.ast "$KEPT/farm.ast"; then fail "the edit changes nothing"; fi
}

# after_edit SED_SCRIPT FILTER EXPECTED [NOTE]: under both plans, the edited game loads the save. FILTER of its state is
# then what the filter EXPECTED makes of the saved one. With no NOTE, nothing may be said.
after_edit() {
    local expected plan
    expected=$("$FARM" --load "$KEPT/farm.save" --ticks 0 --dump | jq --compact-output --sort-keys "$3")
    edit_farm "$1"
    for plan in -O0 --verify; do
        "$ASTERISMC" build farm.ast --headless -o edited $plan
        expect_status 0 ./edited --load "$KEPT/farm.save" --ticks 0 --dump
        expect_equal "$(jq --compact-output --sort-keys "$2" stdout)" "$expected"
        if (($# > 3)); then expect_in stderr "$4"; else expect_equal "$(<stderr)" ""; fi
        expect_status 0 ./edited --load "$KEPT/farm.save" --ticks 60
    done
}

# Every later release must open these two files. Never renew them.
opens_format_1() {
    expect_status 0 "$FARM" --load "$KEPT/farm.save" --ticks 0 --dump
    expect_equal "$(<stderr)" ""
    expect_json '[.tick, .vars.rewinds, .entities.ada, .vars.notes[0].words]' '[29,1,null,"Sèmé 28"]'
    expect_status 0 "$FARM" --replay "$KEPT/farm.replay" --hash
    expect_equal "$(cat stdout stderr)" 334821085d5c37f5
}

has_the_documented_checksum() {
    "$FARM" --ticks 9 --save a.save
    expect_equal "$(head -c -4 a.save | gzip | tail -c 8 | head -c 4 | od -An -tx1)" "$(tail -c 4 a.save | od -An -tx1)"
}

goes_on_as_if_unbroken() {
    "$FARM" --seed 3 --ticks 12 --save a.save
    "$FARM" --load a.save --ticks 31 --save a.save --record a.replay
    expect_equal "$("$FARM" --load a.save --ticks 57 --hash)" "$("$FARM" --seed 3 --ticks 100 --hash)"
    rm a.save
    expect_equal "$("$FARM" --replay a.replay --hash)" "$("$FARM" --seed 3 --ticks 43 --hash)"
    expect_equal "$("$FARM" --replay a.replay --ticks 5 --hash)" "$("$FARM" --seed 3 --ticks 17 --hash)"
    expect_equal "$("$FARM" --replay a.replay --ticks 40 --hash)" "$("$FARM" --seed 3 --ticks 52 --hash)"
}

size_follows_the_living_rows() {
    edit_farm 's/Egg = 6/Egg = 100000/'
    "$ASTERISMC" run farm.ast --headless --ticks 20 --save roomy.save
    "$FARM" --ticks 20 --save snug.save
    cmp roomy.save snug.save
}

a_replay_names_the_first_tick_that_differs() {
    edit_farm 's/is_night = ticks() % 16 > 9/& or ticks() == 33/'
    expect_status 1 "$ASTERISMC" run farm.ast --headless --replay "$KEPT/farm.replay"
    expect_equal "$(grep -o 'differs.*' stderr)" "differs from the replay at tick 34"
}

a_replay_matches_actions_by_name() {
    edit_farm 's/{ sow: \(\[key.space\]\), \(.*\) }/{ wave: [key.w], \2, sow: \1 }/'
    expect_status 0 "$ASTERISMC" run farm.ast --headless --replay "$KEPT/farm.replay"
    edit_farm 's/ sow: / seed: /; s/\.sow/.seed/g'
    expect_status 1 "$ASTERISMC" run farm.ast --headless --replay "$KEPT/farm.replay"
    expect_in stderr "the action \`farmer.sow\` is no longer in the game"
}

# refuses FLAG FILE MESSAGE
refuses() {
    expect_status 1 "$FARM" "$1" "$2" --ticks 1 --hash --save out.save
    expect_in stderr "$3"
    [[ ! -s stdout && ! -e out.save ]]
}

# overwrite FILE OFFSET BYTES: makes ./damaged.
overwrite() {
    cp "$1" damaged
    printf %b "$3" | dd of=damaged bs=1 seek="$2" conv=notrunc status=none
}

refuses_damage() {
    local flag=$1 file=$KEPT/$2 at
    for at in 13 21 300 $(($(wc -c <"$file") - 1)); do
        overwrite "$file" "$at" '\xA7'
        refuses "$flag" damaged "it is damaged"
        head -c "$at" "$file" >short
        refuses "$flag" short "its end is missing"
    done
    overwrite "$file" 8 '\x02'
    refuses "$flag" damaged "it is in format 2, which is newer"
    : >empty
    refuses "$flag" empty "it is empty"
    refuses "$flag" /dev/zero "it is not a"
    refuses "$flag" missing "No such file"
}

refuses_other_files() {
    refuses --load "$KEPT/farm.replay" "it is a replay, not a save"
    refuses --replay "$KEPT/farm.save" "it is a save, not a replay"
    "$ASTERISMC" run "$ROOT/examples/pong/pong.ast" --headless --ticks 1 --save pong.save
    refuses --load pong.save "it belongs to the game \`pong\`"
    expect_status 2 "$FARM" --ticks 1 --load pong.save --record ./pong.save
}

# With the limit, a write stops half way, as on a full disk.
a_failed_write_leaves_the_old_file() {
    mkdir saves
    install -m 644 "$KEPT/farm.save" saves/a.save
    expect_status 1 bash -c 'ulimit -f 1; exec "$@"' - "$FARM" --ticks 29 --save saves/a.save
    expect_in stderr "cannot save saves/a.save: File too large"
    expect_equal "$(ls -A saves)" a.save
    cmp saves/a.save "$KEPT/farm.save"
    expect_status 1 "$FARM" --ticks 1 --save /dev/full
    expect_status 1 "$FARM" --ticks 1 --record missing/a.replay --hash
    [[ ! -s stdout ]]
}

a_kill_leaves_the_old_file() {
    cat >killer.c <<'END'
#include <signal.h>
int fsync(int file) { return raise(SIGKILL) + file; }
END
    "$ASTERISMC" build "$KEPT/farm.ast" killer.c --headless -o killed
    install -m 644 "$KEPT/farm.save" a.save
    expect_status 137 ./killed --ticks 5 --save a.save
    cmp a.save "$KEPT/farm.save"
}

# spares FLAG FILE KIND
spares() {
    install -m 644 "$KEPT/$2" mine
    expect_status 1 "$FARM" --ticks 1 "$1" mine
    expect_in stderr "cannot write mine: it exists and is not a $3"
    cmp mine "$KEPT/$2"
}

replaces_no_file_of_another_kind() {
    spares --save farm.ast save
    spares --save farm.replay save
    spares --record farm.ast replay
    spares --record farm.save replay
}

renews_a_replay_in_place_only_if_whole() {
    "$FARM" --ticks 60 --record a.replay
    cp a.replay old.replay
    expect_status 1 "$FARM" --replay a.replay --record ./a.replay --ticks 59
    expect_in stderr "it was not played to its end"
    edit_farm 's/emit crowed()$/&; steps += div(1, 40 - ticks())/'
    expect_status 1 "$ASTERISMC" run farm.ast --headless --replay a.replay --record a.replay
    expect_in stderr "it was not played to its end"
    cmp a.replay old.replay
    "$FARM" --replay a.replay --record a.replay --ticks 60
    "$FARM" --replay a.replay --record a.replay --ticks 70
    expect_equal "$("$FARM" --replay a.replay --hash)" "$("$FARM" --ticks 70 --hash)"
}

keeps_links_and_permissions() {
    install -m 600 /dev/null real.save
    ln -s real.save link.save
    "$FARM" --ticks 1 --save link.save
    [[ -L link.save && -s real.save && $(stat -c %a real.save) == 600 ]]
}

a_fault_leaves_its_replay() {
    edit_farm 's/emit crowed()$/&; steps += div(1, 40 - ticks())/'
    "$ASTERISMC" build farm.ast --headless -o faulty
    echo mine >farm-fault-1.replay
    cp "$KEPT/farm.save" a.save
    expect_status 1 ./faulty --load a.save --ticks 100 --save a.save
    expect_in stderr "--replay $PWD/farm-fault-2.replay"
    cmp a.save "$KEPT/farm.save"
    expect_equal "$(<farm-fault-1.replay)" mine
    head -n 1 stderr >first
    expect_status 1 ./faulty --replay farm-fault-2.replay
    cmp first stderr
    [[ ! -e farm-fault-3.replay ]]
    expect_status 0 "$FARM" --replay farm-fault-2.replay
    expect_in stderr "where it recorded: farm.ast"
}

a_long_chain_is_dropped_whole() {
    cat >chain.ast <<'END'
game chain {
  synthesis Link { next: Link }
  capacity Link = 60000
  entity spare = Link(next: spare)
  entity hook = Link(next: hook)
  start {
    for _i in 0..50000 { spawn Link(next: hook) }
    var previous = hook
    for link in Link where link != spare and link != hook { link.next = previous; previous = link }
  }
}
END
    "$ASTERISMC" run chain.ast --headless --ticks 1 --save a.save
    sed -i 's/hook/anchor/g' chain.ast
    expect_status 0 "$ASTERISMC" run chain.ast --headless --ticks 0 --load a.save --dump
    expect_json '.tables.Link | length' 2
    expect_in stderr "entities dropped: 50000"
}

a_name_may_gain_its_layer() {
    after_edit 's/^  var steps: float/&\n  var soaked: int\n  rule dry { soaked = 0 }/' \
        '[.vars | to_entries[] | select(.key | endswith("soaked")) | .value]' '[.vars.soaked, 0]'
}

for case in opens_format_1 has_the_documented_checksum goes_on_as_if_unbroken size_follows_the_living_rows \
    a_replay_names_the_first_tick_that_differs a_replay_matches_actions_by_name refuses_other_files \
    a_failed_write_leaves_the_old_file a_kill_leaves_the_old_file keeps_links_and_permissions \
    a_fault_leaves_its_replay a_long_chain_is_dropped_whole a_name_may_gain_its_layer \
    replaces_no_file_of_another_kind renews_a_replay_in_place_only_if_whole; do
    check_in_parallel "$case"
done
check_in_parallel refuses_damage --load farm.save
check_in_parallel refuses_damage --replay farm.replay

# Reordered, so all is as it was.
check_in_parallel after_edit 's/{ crop: Crop, age: int,/{ age: int, crop: Crop,/; s/wheat, beet, kale/kale, wheat, beet/
    s/crop: Crop, words: text/words: text, crop: Crop/; /synthesis Gate/{h;d}; /synthesis Egg/G
    s/mood: Crop,/mood: Crop = .wheat,/' . .
# Added.
check_in_parallel after_edit 's/is_ripe: bool/&, worth: int = 7/; s/^  var tax.*/&\n  var wind: int = 4/' . \
    '.tables.Plant[].worth = 7 | .vars.wind = 4'
check_in_parallel after_edit 's/^  var tax.*/&\n  synthesis Cat { lives: int = 9 }\n  start { spawn Cat() }/' . \
    '.tables.Cat = [{lives: 9}]'
check_in_parallel after_edit 's/^  entity north/  entity east = Gate(sign: "East")\n&/' \
    '[.entities.east.sign, .entities.north, .tables.Plant[].gate.row]' '["East", .entities.north, .tables.Plant[].gate.row + 1]'
# Removed.
check_in_parallel after_edit 's/, drift: vec3//; /p.drift/d' . 'del(.tables.Plant[].drift)' \
    "\`Plant.drift\` is no longer in the game"
check_in_parallel after_edit '/Egg/d' . 'del(.tables.Egg)' "the kind \`Egg\` is no longer in the game"
check_in_parallel after_edit 's/beet/rye/' '[.tables.Plant[].crop, .vars.stock.kale, .vars.stock.rye]' \
    '[(.tables.Plant[].crop | sub("beet"; "wheat")), .vars.stock.kale, 0]' "held \`beet\`"
# shellcheck disable=SC2016 # The variable is jq's.
check_in_parallel after_edit '/entity south/d; s/: south/: north/' '[.tables.Plant[].age, (.tables.Bug | length)]' \
    '.tables as $all | [($all.Plant[] | select(.gate.row == 0).age),
    ([$all.Bug[] | select(.host == null or $all.Plant[.host.row].gate.row == 0)] | length)]' \
    "the kind \`Bug\` needs a reference that cannot be given"
# Of another type or size.
check_in_parallel after_edit 's/bites: int/bites: float/; s/at: ivec2/at: vec2/; s/(b.bites + 1) % 100/b.bites + 1/' . .
check_in_parallel after_edit 's/steps: float/steps: bool/; s/steps += .*/steps = true/' . '.vars.steps = false' \
    "\`steps\` has another type now"
check_in_parallel after_edit 's/Egg = 6/Egg = 2/' . '.tables.Egg |= .[:2]' "smaller capacity"
# What no rule assigns follows the source.
check_in_parallel after_edit 's/Nroth/North/; s/tax: int = 3/tax: int = 4/; s/height: int = 2/height: int = 5/' . \
    '(.entities.north, .tables.Gate[0]).sign = "North" | .vars.tax = 4 | .tables.Plant[].height = 5'
finish
