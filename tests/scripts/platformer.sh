#!/bin/bash
# Lamplighter and Brickwell answer real keys in a real window, and the platformer names the mistakes in a level.
source "$(dirname "$0")/harness.sh"
source "$ROOT/tests/player/window.sh"

# play GAME WIDTH HEIGHT: opens its window at the game's own size.
play() {
    CC=tcc "$ASTERISMC" build "$ROOT/examples/$1/$1.ast" -o "$1"
    launch "$1" 640x480 env SDL_AUDIODRIVER=dummy "./$1" --seed 1 --dump
    xdotool windowmove "$window" 0 0 windowsize --sync "$window" "$2" "$3"
}

# shows RRGGBB WIDTHxHEIGHT+X+Y: whether the colour is in that part of the window.
shows() {
    import -silent -window "$window" -crop "$2" -depth 8 txt:part.txt && grep -qi "#$1" part.txt
}

# presses_until KEY COMMAND...
presses_until() {
    xdotool keydown "$1" sleep 0.2 keyup "$1"
    "${@:2}"
}

# The step in the orchard stops a hero who does not jump, and only past it does a lamp come into view.
lamplighter_runs_and_jumps() {
    play lamplighter 320 192
    eventually shows ffd24a 200x20+60+46
    xdotool keydown Right
    eventually presses_until space shows 4d5478 320x12+0+144
    close_window
    expect_equal "$(jq '.entities.hero.pos[0] > 16 * 16 or .vars.falls > 0' stdout)" true
}

hint_is_gone() {
    ! shows ffffff 60x8+130+228
}

brickwell_steers_and_serves() {
    play brickwell 320 240
    xdotool keydown Left keydown Up
    eventually shows a8e2ff 3x3+21+15
    shows ffffff 60x8+130+228
    eventually presses_until space hint_is_gone
    close_window
    expect_equal "$(jq -c '.entities.bat.pos' stdout)" '[0,0,-4]'
}

brickwell_finds_bricks_through_the_spatial_index() {
    expect_status 0 "$ASTERISMC" explain "$ROOT/examples/brickwell/brickwell.ast"
    expect_in stdout "over Brick uses a spatial index"
}

names_a_mistake() {
    printf 'game wrong: platformer(columns: 3, rows: 2) {\n%s\ntest "runs" { tick }\n}\n' "$1" >wrong.ast
    export CC=tcc
    expect_status 1 "$ASTERISMC" test wrong.ast
    expect_in stdout the_data_has_no_mistake
    expect_status 0 "$ASTERISMC" run wrong.ast --headless --ticks 100 --dump
    expect_in stdout "$2"
}

HERO='entity hero = Hero()'
check_in_parallel lamplighter_runs_and_jumps
check_in_parallel brickwell_steers_and_serves
check brickwell_finds_bricks_through_the_spatial_index
check_in_parallel names_a_mistake "$HERO; entity den = Level(map: \"@x\")" 'has an unknown x'
check_in_parallel names_a_mistake "$HERO; entity den = Level(map: \"@   @\")" 'is larger than 3 by 2 cells'
check_in_parallel names_a_mistake "$HERO; entity den = Level(map: \"@\"); entity pit = Level()" 'has no @'
check_in_parallel names_a_mistake "$HERO" 'has no Level'
check_in_parallel names_a_mistake 'entity den = Level(map: "@")' 'has no Hero'
finish
