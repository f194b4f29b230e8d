#!/bin/bash
# `asterismc edit` in a real window, with real mouse and key events. Places are for a window of 1280 by 800.
source "$(dirname "$0")/harness.sh"
source "$ROOT/tests/player/window.sh"

export SDL_AUDIODRIVER=dummy SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0 CFLAGS=-O0

open_editor() {
    launch "$1 - Asterism" 1280x800 "$ASTERISMC" edit "$1.ast" --dump
    eventually is_drawn 1b1d28 100 700
}

open_survey() {
    cp "$ROOT"/tests/editor/*.ast .
    open_editor survey
}

# The game's last state is then in `stdout`.
quit() {
    xdotool key ctrl+q
    wait "$player"
}

click() {
    xdotool mousemove "$1" "$2" click 1
}

drag() {
    xdotool mousemove "$1" "$2" mousedown 1 mousemove "$3" "$4" mouseup 1
}

# type_at X Y TEXT: replaces what a field holds.
type_at() {
    click "$1" "$2"
    xdotool key ctrl+a type -- "$3"
    xdotool key Return
}

is_drawn() {
    [[ $(import -window root -crop "1x1+$2+$3" -depth 8 rgb:- | od -An -tx1 | tr -d ' \n') == "$1" ]]
}

comes_to_hold() {
    eventually grep -qF -- "$2" "$1"
}

expect_state() {
    expect_equal "$(jq -c "$1" stdout)" "$2"
}

drags_on_a_slanted_grid_under_a_camera() {
    open_survey
    drag 727 270 695 286
    comes_to_hold survey.ast 'red = Beacon(square: (EDGE - 1, 1), tint: #ff0000, says: "Привет, 世界") // by the edge'
    drag 377 140 457 180
    comes_to_hold survey.ast 'Moth(east: -3, north: 0.5)'
    # The camera follows this one.
    drag 579 266 643 298
    comes_to_hold survey.ast 'Rover(square: (4, 2))'
    xdotool key ctrl+z ctrl+z ctrl+z
    eventually cmp -s survey.ast "$ROOT/tests/editor/survey.ast"
    xdotool key ctrl+y
    comes_to_hold survey.ast '(EDGE - 1, 1)'
    quit
    expect_equal "$(echo ./* .[!.]*)" "./chart.ast ./display ./orrery.ast ./stderr ./stdout ./survey.ast .[!.]*"
}

changes_a_field_of_each_type() {
    open_survey
    click 407 270
    type_at 1130 129 0.25
    type_at 1150 185 '#00ffffff'
    click 1150 213
    click 1150 262
    type_at 1150 241 'say "{g}" \n'
    click 1150 269
    click 1150 297
    click 1094 325
    type_at 1180 381 7
    click 1094 297
    type_at 1180 325 4
    comes_to_hold survey.ast 'weight: 4'
    quit
    expect_status 0 "$ASTERISMC" run survey.ast --headless --ticks 0 --dump
    expect_state '.entities.blue | [.drift, .tint, .mood, .says, .twin, .cargo.weight, .keys]' \
        '[[0.25,0],"#00ffff","cross","say \"{g}\" \\n",null,4,[0,7,0]]'
}

leaves_the_source_alone_when_told_or_when_it_must() {
    open_survey
    drag 575 196 607 212
    xdotool key ctrl+e
    drag 727 270 759 286
    drag 377 140 457 180
    xdotool key ctrl+z
    quit
    expect_state '[.tables.Pebble[0].square, .entities.red.square, .entities.moth.east]' '[[1,0],[6,0],-5]'
    cmp survey.ast "$ROOT/tests/editor/survey.ast"
}

adds_and_deletes_entities() {
    open_survey
    click 727 270
    xdotool key ctrl+Delete
    click 407 270
    xdotool key ctrl+d type twin
    xdotool key Return
    comes_to_hold survey.ast 'entity twin = Beacon(square: (0, 5), tint: #0000ff, twin: red)'
    # Another entity refers to it.
    expect_in survey.ast 'entity red'
    click 171 110
    xdotool type spare
    xdotool key Return
    comes_to_hold survey.ast 'entity spare = Rover()'
    xdotool key ctrl+Delete
    click 377 140
    xdotool key ctrl+Delete
    eventually is_drawn 101828 377 140
    quit
    expect_state '.entities | keys' '["blue","chart","red","rover","twin"]'
}

# The rebuilt game is played again to the same tick, so it has both the new pebble and the key that was pressed.
paints_a_map_and_replays_the_input() {
    open_survey
    xdotool key ctrl+Right keydown g key ctrl+Right keyup g key ctrl+Right ctrl+3
    drag 450 560 480 560
    comes_to_hold chart.ast '  oo....'
    eventually is_drawn 808080 543 212
    quit
    expect_state '[.tick, .entities.rover.trips, (.tables.Pebble | length)]' '[3,1,4]'
}

goes_back_in_time_and_keeps_typing_from_the_game() {
    open_survey
    type_at 90 64 g
    xdotool key ctrl+Right ctrl+Right g ctrl+Right ctrl+Right g ctrl+Right ctrl+Right
    click 272 20
    xdotool key --repeat 5 ctrl+Right
    xdotool key ctrl+Left
    quit
    expect_state '[.tick, .entities.rover.trips, .vars.score]' '[4,1,3]'
}

pauses_when_a_rule_fires() {
    open_survey
    xdotool key ctrl+2
    click 465 537
    xdotool key ctrl+p g g
    # The second digit of the score.
    eventually is_drawn ffffff 267 69
    xdotool key ctrl+Left
    quit
    expect_state '[.entities.rover.trips, .vars.score]' '[1,3]'
}

follows_a_text_editor() {
    open_survey
    sed -i 's/tint: #0000ff/tint: #ffff00/' survey.ast
    eventually is_drawn ffff00 407 270
    drag 727 270 759 286
    comes_to_hold survey.ast '(EDGE, 0)'
    expect_in survey.ast '#ffff00'
    quit
}

# The pebble is where no input would put it, so the state is carried over, and takes the undone value.
keeps_live_changes_through_a_rebuild() {
    open_survey
    xdotool key ctrl+Right
    drag 575 196 607 212
    drag 727 270 759 286
    comes_to_hold survey.ast '(EDGE, 0)'
    xdotool key ctrl+z
    eventually is_drawn ff0000 727 270
    quit
    expect_state '[.tick, .tables.Pebble[0].square, .entities.red.square]' '[1,[1,0],[5,0]]'
}

keeps_an_emoji_that_it_cannot_show() {
    cp "$ROOT"/tests/editor/*.ast .
    sed -i 's/世界/🌍/' survey.ast
    open_editor survey
    click 727 270
    click 1260 262
    xdotool type '!'
    xdotool key Return
    comes_to_hold survey.ast '"Привет, 🌍!"'
    quit
}

# Picking runs the game's shows on altered states, and must leave no trace.
only_looks_at_example() {
    cp -r "$ROOT/examples/$1" "$1"
    cd "$1"
    open_editor "$1"
    # A headless game has its pointer in the corner.
    xdotool mousemove 0 0 key --repeat 4 ctrl+Right
    for tab in 1 2 3; do
        click $((420 + 70 * tab)) $((100 * tab + 60))
        xdotool mousemove 0 0 key "ctrl+$tab" ctrl+Left ctrl+Right ctrl+Right
    done
    quit
    expect_equal "$(<stdout)" "$(CC=tcc "$ASTERISMC" run "$1.ast" --headless --ticks 7 --dump)"
    diff -r -x 'std*' -x display . "$ROOT/examples/$1"
}

# drags_in_example NAME X Y TO_X TO_Y FILE TEXT
drags_in_example() {
    cp -r "$ROOT/examples/$1"/* .
    open_editor "$1"
    drag "${@:2:4}"
    comes_to_hold "$6" "$7"
    quit
}

names_what_is_missing() {
    cp "$ROOT"/tests/editor/*.ast .
    expect_status 1 env PKG_CONFIG_LIBDIR=/nowhere "$ASTERISMC" edit survey.ast
    expect_in stderr libimgui-dev
    expect_status 1 env CXX=/nowhere/c++ "$ASTERISMC" edit survey.ast
    expect_in stderr 'install g++'
    expect_status 1 env CC=tcc "$ASTERISMC" edit survey.ast
    expect_in stderr 'gcc or clang'
    expect_status 1 "$ASTERISMC" edit survey.ast
    expect_in stderr 'needs a display'
}

check names_what_is_missing
check_in_parallel drags_on_a_slanted_grid_under_a_camera
check_in_parallel changes_a_field_of_each_type
check_in_parallel leaves_the_source_alone_when_told_or_when_it_must
check_in_parallel adds_and_deletes_entities
check_in_parallel paints_a_map_and_replays_the_input
check_in_parallel goes_back_in_time_and_keeps_typing_from_the_game
check_in_parallel pauses_when_a_rule_fires
check_in_parallel follows_a_text_editor
check_in_parallel keeps_live_changes_through_a_rebuild
check_in_parallel keeps_an_emoji_that_it_cannot_show
for folder in "$ROOT"/examples/*/; do
    name=$(basename "$folder")
    [[ ! -f $folder$name.ast ]] || check_in_parallel only_looks_at_example "$name"
done
check_in_parallel drags_in_example pong 566 255 600 200 pong.ast 'Ball(pos: MIDDLE + (16, -37), size: (8, 8))'
finish
