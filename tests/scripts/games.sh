#!/bin/bash
# The shipped games are short, and can be played in a real window with real key events.
source "$(dirname "$0")/harness.sh"
source "$ROOT/tests/player/window.sh"

is_short() {
    find "$ROOT/examples/$1" -name '*.ast' ! -name tests.ast -exec cat {} + >source
    expect_in source "game $1"
    (($(wc -l <source) <= 80))
    (($(wc -L <source) <= 120))
}

# play GAME WIDTHxHEIGHT: opens its window at that size, so that a pixel of the game is a pixel of the window.
play() {
    "$ASTERISMC" build "$ROOT/examples/$1/$1.ast" -o "$1"
    launch "$1" 640x480 "./$1" --seed 1 --dump
    xdotool windowmove "$window" 0 0 windowsize --sync "$window" "${2%x*}" "${2#*x}"
}

# shows RRGGBB WIDTHxHEIGHT+X+Y: whether the colour is in that part of the window.
shows() {
    import -silent -window "$window" -crop "$2" -depth 8 txt:part.txt && grep -qi "#$1" part.txt
}

# Serves if Pong is waiting for that, and succeeds once it names the winner. One picture tells both.
serves_or_has_lost() {
    shows aab2d5 200x40+60+124 || return 1
    grep -qi '#ffa34d' part.txt && return
    xdotool key space
    return 1
}

# The left paddle keeps out of the way, so the computer wins.
pong_is_played_to_its_end_and_again() {
    play pong 320x240
    xdotool keydown w
    eventually shows 5cc8ff 6x1+12+4
    eventually serves_or_has_lost
    xdotool keyup w key space
    eventually shows 5cc8ff 6x1+12+120
    close_window
    expect_equal "$(jq -c '[.vars.phase, .entities.right_score.value]' stdout)" '["serving",0]'
}

# A line through the lowest row of bricks shows 14 pixels of background between them, until one is gone.
shows_a_gap() {
    shows 12142a 238x1+9+112 && (($(grep -ci '#12142a' part.txt) >= 14 + 28))
}

breakout_moves_serves_and_scores() {
    play breakout 256x256
    xdotool keydown Left
    eventually shows 5cc8ff 1x6+6+232
    xdotool keyup Left key space
    eventually shows_a_gap
    close_window
    expect_equal "$(jq '.entities.score.value > 0 and (.tables.Brick | length) < 40' stdout)" true
}

check is_short pong
check is_short breakout
check_in_parallel pong_is_played_to_its_end_and_again
check_in_parallel breakout_moves_serves_and_scores
finish
