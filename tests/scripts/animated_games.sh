#!/bin/bash
# The games with art and sound can be played to an end in a real window, and are heard.
source "$(dirname "$0")/harness.sh"
source "$ROOT/tests/player/window.sh"

WON=6ee7a0
LOST=ff5d73
TITLE=ffd24a

# play GAME FLAG...: opens its window at the game's own size, and records its sound in sound.raw.
play() {
    "$ASTERISMC" build "$ROOT/examples/$1/$1.ast" -o "$1" "${@:2}"
    launch "$1" 640x480 env SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=sound.raw "./$1" --seed 1 --dump
    xdotool windowmove "$window" 0 0 windowsize --sync "$window" 256 192
}

# headline RRGGBB: whether a banner's headline has that colour. The art shares some colours, but has far less of them.
headline() {
    import -silent -window "$window" -crop 200x90+20+32 -depth 8 txt:part.txt && (($(grep -ci "#$1" part.txt) > 200))
}

no_headline() {
    ! headline "$1"
}

# Presses Space until the ending gives way to a new game.
plays_again() {
    xdotool key space
    no_headline "$1"
}

is_heard() {
    (($(tr -d '\0' <sound.raw | wc -c) > 50000))
}

clowder_is_lost_at_nightfall_and_played_again() {
    play clowder -D DAYLIGHT=180
    eventually headline $TITLE
    xdotool key space
    eventually headline $LOST
    xdotool keydown Left
    eventually plays_again $LOST
    eventually headline $LOST
    close_window
    expect_equal "$(jq -c '[.vars.phase, .entities.dog.pos]' stdout)" '["lost",[12,100]]'
    is_heard
}

# The first apple falls where the hedgehog starts.
apple_catching_is_won_and_then_lost() {
    play apple_catching -D HARVEST=1
    eventually headline $TITLE
    xdotool key space
    eventually headline $WON
    xdotool keydown Left key space
    eventually headline $LOST
    close_window
    expect_equal "$(jq -c '[.vars.phase, .vars.best, .entities.lives.value]' stdout)" '["lost",1,0]'
    is_heard
}

check_in_parallel clowder_is_lost_at_nightfall_and_played_again
check_in_parallel apple_catching_is_won_and_then_lost
finish
