# shellcheck shell=bash
# For test scripts that play a game in a real window. Source it after harness.sh.

unset SDL_VIDEODRIVER XDG_RUNTIME_DIR

# eventually COMMAND...: waits until it succeeds.
eventually() {
    for _ in {1..300}; do
        if "$@"; then return; fi
        sleep 0.1
    done
    fail "never came true: $*"
}

# launch TITLE SCREEN COMMAND...: starts a display of that size and the game, and sets `window` and `player`.
launch() {
    Xvfb -displayfd 3 -screen 0 "$2x24" -nolisten tcp -noreset 3>display 2>/dev/null &
    server=$!
    trap 'kill "$server"; wait' EXIT
    eventually test -s display
    DISPLAY=:$(<display)
    export DISPLAY
    "${@:3}" >stdout 2>stderr &
    player=$!
    eventually find_window "$1"
    xdotool windowfocus --sync "$window"
}

find_window() {
    window=$(xdotool search --onlyvisible --name "^$1\$")
}

# As a window's close button does.
close_window() {
    kill -TERM "$player"
    wait "$player"
}
