#!/bin/bash
# A built game as its users meet it: flags, screenshots, and a real window with real key events.
source "$(dirname "$0")/harness.sh"
source "$ROOT/tests/player/window.sh"

SOURCE=$ROOT/tests/player/sampler.ast
GAME=$SCRATCH/sampler
HEADLESS=$SCRATCH/headless
"$ASTERISMC" build "$SOURCE" -o "$GAME" || exit 1
"$ASTERISMC" build "$SOURCE" --headless -o "$HEADLESS" || exit 1

# expect_json FILTER VALUE, in the last command's output
expect_json() {
    expect_equal "$(jq --compact-output --sort-keys "$1" stdout)" "$2"
}

# pixel IMAGE X Y: prints RRGGBB.
pixel() {
    convert "$1" -crop "1x1+$2+$3" -depth 8 rgb:- | od -An -tx1 | tr -d ' \n'
}

# expect_pixel X Y RRGGBB, in shot.png
expect_pixel() {
    expect_equal "$1,$2 $(pixel shot.png "$1" "$2")" "$1,$2 $3"
}

# refuses MESSAGE FLAG...
refuses() {
    local program
    for program in "$GAME" "$HEADLESS"; do
        expect_status 2 "$program" "${@:2}"
        expect_in stderr "$1"
    done
}

prints_help() {
    expect_status 0 "$GAME" --help
    expect_in stdout '--screenshot FILE.png'
}

dumps_the_state() {
    expect_status 0 "$GAME" --headless --ticks=200 --dump
    expect_json .tick 200
    expect_json .vars.motto '"\"猫\"\t\\\n"'
    expect_json .entities.ghost null
    expect_json .entities.hero \
        '{"doubled":[3,4],"health":{"level":2},"mood":"cross","pos":[1.5,2],"rival":{"kind":"Hero","row":0}}'
    expect_json '.tables.Hero == [.entities.hero]' true
}

the_seed_is_one_unless_given() {
    local plain
    plain=$("$GAME" --headless --ticks 5 --hash)
    [[ $plain =~ ^[0-9a-f]{16}$ ]]
    expect_equal "$("$HEADLESS" --ticks 5 --hash --seed 1)" "$plain"
    [[ $("$HEADLESS" --ticks 5 --hash --seed 18446744073709551615) != "$plain" ]]
}

times_the_ticks() {
    [[ $("$HEADLESS" --ticks 1000 --time) =~ ^ns_per_tick=[0-9]+\.[0-9]+$ ]]
    expect_equal "$("$HEADLESS" --ticks 0 --time)" ns_per_tick=0.00
}

a_headless_build_has_no_renderer() {
    ldd "$HEADLESS" >libraries
    expect_not_in libraries SDL
    expect_not_in libraries png
    expect_status 2 "$HEADLESS" --ticks 1 --screenshot shot.png
    expect_in stderr 'built with --headless'
}

spare_capacity_takes_no_memory() {
    "$ASTERISMC" build "$ROOT/tests/player/roomy.ast" --headless -o roomy
    command time --format %M --output kilobytes ./roomy --ticks 10 --dump >stdout
    expect_json '.tables.Crate | length' 1
    (($(<kilobytes) < 100000))
}

a_fault_prints_no_results() {
    "$ASTERISMC" build "$SOURCE" -D FAULT_AT=3 -o faulty
    expect_status 1 ./faulty --headless --ticks 9 --dump --hash --time
    expect_in stderr break_down
    [[ ! -s stdout ]]
    expect_status 1 ./faulty --ticks 9 --screenshot shot.png
    expect_in stderr break_down
    [[ ! -e shot.png ]]
    SDL_VIDEODRIVER=dummy expect_status 1 ./faulty --ticks 1000000
    expect_equal "$(grep -c break_down stderr)" 1
}

tests_run_on_fresh_games() {
    expect_status 0 "$ASTERISMC" test "$SOURCE" --hash
    grep -qE '^[0-9a-f]{16} a tap is counted$' stdout
    expect_in stdout '2 passed, 0 failed'
    expect_status 1 "$ASTERISMC" test "$SOURCE" -D FAULT_AT=2
    expect_in stdout 'FAIL a tap is counted'
    expect_in stdout break_down
    expect_in stdout '1 passed, 1 failed'
}

output_that_is_lost_is_a_failure() {
    # shellcheck disable=SC2016
    expect_status 1 sh -c '"$0" --ticks 1 --dump >/dev/full' "$HEADLESS"
    expect_in stderr 'cannot write to standard output'
    expect_status 1 "$GAME" --screenshot 'no such/shot.png'
    expect_in stderr 'no such/shot.png: No such file or directory'
}

a_screenshot_that_fails_leaves_the_old_one() {
    echo old >shot.png
    # The message goes through a pipe, which the limit does not bind.
    # shellcheck disable=SC2016
    expect_status 0 sh -c '(ulimit -f 0; "$0" --screenshot shot.png; echo "status $?") 2>&1 | cat' "$GAME"
    expect_in stdout 'cannot write the screenshot shot.png'
    expect_in stdout 'status 1'
    [[ $(cat shot.png) == old ]]
}

says_when_there_is_no_display() {
    SDL_VIDEODRIVER=x11 expect_status 1 "$GAME"
    expect_in stderr 'there is no display'
    expect_in stderr '--headless'
}

draws_by_layer_then_in_order() {
    expect_status 0 "$GAME" --headless --ticks 1 --screenshot shot.png
    expect_equal "$(identify -format %wx%h shot.png)" 100x50
    expect_pixel 70 30 000080 # the later background, at the earlier size
    expect_pixel 8 8 ff0000   # a higher layer, though emitted first
    expect_pixel 12 6 00ff00
    expect_pixel 11 10 ffff00 # then rectangle over circle, and line over rectangle
    expect_pixel 11 12 00ffff
    expect_pixel 49 9 ffffff # the outline and its hole
    expect_pixel 48 8 000080
    expect_pixel 98 3 ffffff # the label ends at 99
    expect_pixel 99 3 000080
    expect_pixel 50 25 ff8000 # through the camera
    expect_pixel 53 28 ff8000
    expect_pixel 54 28 000080
}

a_game_that_draws_nothing_is_black() {
    echo 'game blank { var n: int = 0 }' >blank.ast
    expect_status 0 "$ASTERISMC" run blank.ast --headless --screenshot shot.png
    expect_pixel 255 255 000000
}

refuses_a_screen_that_is_too_large() {
    expect_status 1 "$ASTERISMC" run "$SOURCE" -D WIDTH=4097 --headless --screenshot shot.png
    expect_in stderr 'from 1 to 4096'
}

# The window is 500 by 250.
open_window() {
    launch sampler 640x480 "$GAME" --dump
    eventually shows 350 150 000080
}

# shows X Y RRGGBB
shows() {
    import -silent -window "$window" window.png && [[ $(pixel window.png "$1" "$2") == "$3" ]]
}

plays_in_a_window() {
    open_window
    xdotool key --delay 8 w w w
    eventually shows 25 225 030000
    xdotool keydown d
    eventually shows 75 225 ffffff
    xdotool keyup d mousemove --window "$window" 152 104 click 1
    eventually shows 25 225 040000
    close_window
    expect_json '[.vars.taps, .vars.travel > 0, .vars.pointed]' '[4,true,[30,20]]'
}

the_window_shows_the_screenshot() {
    export SDL_RENDER_DRIVER=$1
    open_window
    "$GAME" --headless --screenshot shot.png
    xdotool windowmove "$window" 0 0 windowsize "$window" 300 400
    eventually shows 299 274 000080
    convert shot.png -scale 300% -background black -gravity center -extent 300x400 expected.png
    compare -metric AE expected.png window.png null:
    close_window
}

# On a French keyboard, Z is where W is on a US one.
keys_go_by_position() {
    open_window
    setxkbmap fr
    xdotool key z
    eventually shows 25 225 010000
    close_window
}

no_key_sticks_when_focus_is_lost() {
    open_window
    xdotool keydown d
    eventually shows 75 225 ffffff
    xdotool mousemove 0 0 windowfocus "$(xdotool search --maxdepth 0 --name '')"
    eventually shows 75 225 000000
    close_window
}

a_fault_stays_in_the_window_until_escape() {
    local status=0
    open_window
    xdotool key f
    eventually shows 250 180 2a1218
    expect_in stderr break_down
    xdotool key Escape
    wait "$player" || status=$?
    expect_equal "$status" 1
}

a_window_stops_after_its_ticks() {
    SDL_VIDEODRIVER=dummy expect_status 0 "$GAME" --ticks 7 --seed 5 --dump
    expect_equal "$(<stdout)" "$("$HEADLESS" --ticks 7 --seed 5 --dump)"
}

check refuses 'add --ticks N' --headless
check refuses 'unknown flag' --tick 5
check refuses '--ticks needs a number' --ticks --hash
check refuses 'whole number' --ticks -1
check refuses 'whole number' --ticks 1e3
check refuses 'whole number' --seed 18446744073709551616
check refuses '--hash takes no value' --hash=1
check refuses 'needs a file name' --screenshot
check prints_help
check dumps_the_state
check the_seed_is_one_unless_given
check times_the_ticks
check a_headless_build_has_no_renderer
check output_that_is_lost_is_a_failure
check a_screenshot_that_fails_leaves_the_old_one
check says_when_there_is_no_display
check draws_by_layer_then_in_order
check a_window_stops_after_its_ticks
check_in_parallel spare_capacity_takes_no_memory
check_in_parallel a_fault_prints_no_results
check_in_parallel tests_run_on_fresh_games
check_in_parallel a_game_that_draws_nothing_is_black
check_in_parallel refuses_a_screen_that_is_too_large
check_in_parallel plays_in_a_window
check_in_parallel the_window_shows_the_screenshot opengl
check_in_parallel the_window_shows_the_screenshot software
check_in_parallel keys_go_by_position
check_in_parallel no_key_sticks_when_focus_is_lost
check_in_parallel a_fault_stays_in_the_window_until_escape
finish
