#!/bin/bash
# Games on pushers, story and match3 are played in a real window, with real keys and a real mouse.
# LEVELS=6 plays the whole of the Sokoban. With PICTURES=FOLDER, pictures of the window are kept along the way.
source "$(dirname "$0")/harness.sh"
source "$ROOT/tests/player/window.sh"

# play GAME.ast WIDTH HEIGHT: a pixel of the game is a pixel of the window.
play() {
    local name
    name=$(basename "$1" .ast)
    CFLAGS=-O0 "$ASTERISMC" build "$1" -o "$name"
    SDL_AUDIODRIVER=dummy launch "$name" 640x480 "./$name" --seed 1 --dump
    xdotool mousemove 639 479 windowmove "$window" 0 0 windowsize --sync "$window" "$2" "$3"
}

# part WIDTHxHEIGHT+X+Y: a checksum of that part of the window.
part() {
    timeout 10 import -silent -window "$window" -crop "$1" -depth 8 rgb:- | cksum
}

differs() {
    [[ $(part "$1") != "$2" ]]
}

# changing WIDTHxHEIGHT+X+Y ARGUMENT...: runs xdotool, and waits until that part of the window shows the effect.
changing() {
    local before
    before=$(part "$1")
    xdotool "${@:2}"
    eventually differs "$1" "$before"
}

# shows RRGGBB WIDTHxHEIGHT+X+Y
shows() {
    timeout 10 import -silent -window "$window" -crop "$2" -depth 8 txt:part.txt && grep -qi "#$1" part.txt
}

keep_picture() {
    if [[ ${PICTURES:-} ]]; then sleep 0.3 && timeout 10 import -silent -window "$window" "$PICTURES/$1.png"; fi
}

sokoban_is_solved_by_the_keys() {
    local -A keys=([u]=Up [r]=Right [d]=Down [l]=Left)
    local status=352x14+0+0 solved=0 moves at
    play "$ROOT/examples/sokoban/sokoban.ast" 352 304
    eventually shows ffd45e 352x256+0+16
    changing $status key Down
    changing $status key z
    changing $status key Right
    changing $status key r
    while read -r moves; do
        for ((at = 0; at < ${#moves}; at++)); do changing $status key "${keys[${moves:at:1}]}"; done
        eventually shows ffe066 352x10+0+280
        keep_picture "sokoban$((++solved))"
        changing $status key space
    done < <(sed -n 's/^ *"\([a-zA-Z]*\)",$/\L\1/p' "$ROOT/examples/sokoban/tests.ast" | head -n "${LEVELS:-1}")
    keep_picture sokoban
    close_window
    expect_equal "$(jq -c '[.vars.scene, .vars.moves]' stdout)" \
        "$( ((solved == 6)) && echo '["ended",67]' || echo '["playing",0]')"
    ((solved > 0))
}

# The page is told by its title, and the choice by where the arrow is.
the_story_is_read_by_keys_and_mouse() {
    local title=200x12+0+68 arrow=10x60+9+165
    play "$ROOT/examples/lighthouse/lighthouse.ast" 320 240
    eventually shows ffcf6b $title
    changing $title key Return
    changing $arrow key Down
    keep_picture kitchen
    changing $title key space
    changing $title key BackSpace
    changing $arrow mousemove 100 215
    changing $title click 1
    keep_picture midnight
    changing $title mousemove 20 232 click 1
    changing $title mousemove 100 215 click 1
    changing $title mousemove 100 205 click 1
    keep_picture bonfire
    close_window
    expect_equal "$(jq -c '.entities | [(.bonfire, .shore, .midnight).visits, .hours.value]' stdout)" '[1,0,1,4]'
}

# The board is 96 by 72 pixels, and its corner is at (168, 68). One swap wins a level.
gems_are_swapped_by_keys_and_mouse() {
    local name=90x10+14+14 level
    {
        echo 'game gems: match3 {'
        printf 'entity %s = Gem(glyph: "%s", color: #%s)\n' a a f00 b b 0f0 c c 00f d d 0ff e e f0f
        printf 'entity level%s = Level(name: "%s", target: 30, map: "acaa\\nbcde\\nedbc")\n' 1 1 2 2 3 3
        echo '}'
    } >gems.ast
    play gems.ast 320 208
    for level in 1 2 3; do
        eventually is_still
        case $level in
            1) changing 24x24+168+68 key space && xdotool key Right ;;
            2) changing 24x24+168+68 mousemove 180 80 mousedown 1 && xdotool mousemove 204 80 ;;
            3) changing 24x24+168+68 mousemove 181 80 click 1 && xdotool mousemove 204 80 click 1 ;;
        esac
        eventually shows ffe066 150x16+140+88
        xdotool mouseup 1
        changing $name key space
    done
    close_window
    expect_equal "$(jq -r .vars.phase stdout)" ended
}

# The top left gem is the last to land.
is_still() {
    shows ff0000 1x1+180+88 && shows 00ff00 1x1+180+112 && shows ff00ff 1x1+180+136 && sleep 0.3
}

# names_a_mistake ENGINE DECLARATIONS MESSAGE
names_a_mistake() {
    printf 'game wrong: %s {\n%s\ntest "runs" { tick }\n}\n' "$1" "$2" >wrong.ast
    export CC=tcc
    expect_status 1 "$ASTERISMC" test wrong.ast
    expect_in stdout the_data_has_no_mistake
    expect_status 0 "$ASTERISMC" run wrong.ast --headless --ticks 1 --dump
    expect_in stdout "$3"
}

YARD='entity ground = Tile(glyph: " "); entity me = Sort(glyph: "@", is_player: true); entity yard = Level'
GEMS='entity a = Gem(); entity b = Gem(); entity c = Gem(); entity mine = Level'

check_in_parallel sokoban_is_solved_by_the_keys
check_in_parallel the_story_is_read_by_keys_and_mouse
check_in_parallel gems_are_swapped_by_keys_and_mouse
check_in_parallel names_a_mistake pushers "$YARD"'(map: "@ x")' 'x, which is at 2, 0 in level 1'
check_in_parallel names_a_mistake 'pushers(columns: 2)' "$YARD"'(map: "@ @")' 'larger than 2 columns'
check_in_parallel names_a_mistake 'pushers(things: 1)' "$YARD"'(map: "@@")' 'more than 1 things'
check_in_parallel names_a_mistake match3 "$GEMS"'(map: "..x")' 'x, which is at 2, 0 in level 1'
check_in_parallel names_a_mistake match3 "$GEMS"'(gems: 4)' 'from 3 to 3 gems'
finish
