#!/bin/bash
# The dungeon is played to its end in a real window, by the presses that its own tests use.
# With PICTURES=FOLDER, a picture of the window is kept after each leg of the route.
source "$(dirname "$0")/harness.sh"
source "$ROOT/tests/player/window.sh"

DUNGEON=$ROOT/examples/dungeon

picture() {
    timeout 10 import -silent -window "$window" -depth 8 rgb:- | cksum
}

differs_from() {
    [[ $(picture) != "$1" ]]
}

# Only an ending has its title in the middle of the screen, in this colour.
shows_an_ending() {
    timeout 10 import -silent -window "$window" -crop 120x16+68+80 -depth 8 txt:part.txt &&
        awk '/#FFE066/ { n++ } END { exit n <= 200 }' part.txt
}

has_gone_on() {
    differs_from "$1" || shows_an_ending
}

# Two keys in one tick would be one step. Every room is animated, so a new picture shows that the game is running, and
# the pauses around it allow for a frame that was already on its way and for the tick in which the key comes up.
press() {
    local -A keys=([↑]=Up [→]=Right [↓]=Down [←]=Left [.]=space)
    xdotool key --delay 0 "${keys[$1]}"
    sleep 0.05
    eventually has_gone_on "$(picture)"
    sleep 0.05
}

keep_picture() {
    if [[ ${PICTURES:-} ]]; then sleep 0.3 && timeout 10 import -silent -window "$window" "$PICTURES/$1.png"; fi
}

is_played_to_its_end() {
    local leg presses at
    "$ASTERISMC" build "$DUNGEON/dungeon.ast" -o dungeon
    SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=sound.raw launch dungeon 640x480 ./dungeon --dump
    xdotool windowmove "$window" 0 0 windowsize --sync "$window" 256 192
    keep_picture OPENING
    while read -r leg presses; do
        for ((at = 0; at < ${#presses}; at++)); do press "${presses:at:1}"; done
        keep_picture "$leg"
    done < <(sed -n 's/^const \(TO_[A-Z]*\) = "\(.*\)"$/\1 \2/p' "$DUNGEON/tests.ast")
    eventually shows_an_ending
    close_window
    expect_equal "$(jq -c '[.entities.hero.cell, .entities.key.value, .vars.crypt_is_lit]' stdout)" '[[5,0],1,true]'
    (($(tr -d '\0' <sound.raw | wc -c) > 100000))
}

# The first mistake in a game's data fails its tests, and the game names it.
names_a_mistake() {
    printf 'game wrong: boxsy(columns: 3, rows: 2) {\n%s\n%s\ntest "runs" { tick }\n}\n' \
        'entity floor = Tile(glyph: "."); entity hero = Avatar(room: den)' "$1" >wrong.ast
    expect_status 1 "$ASTERISMC" test wrong.ast
    expect_in stdout the_data_has_no_mistake
    expect_status 0 "$ASTERISMC" run wrong.ast --headless --ticks 1 --dump
    expect_in stdout "$2"
}

check is_played_to_its_end
check_in_parallel names_a_mistake 'entity den = Room(name: "the den", map: "..x")' 'x, which is at 2, 0 in the den'
check_in_parallel names_a_mistake 'entity den = Room(name: "the den", map: "....")' 'the den is larger than 3 by 2'
check_in_parallel names_a_mistake 'entity den = Room(map: "."); entity out = Link(from: den)' 'link at 0, 0 has an end'
finish
