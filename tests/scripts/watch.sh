#!/bin/bash
# `run --watch`, and the keys that save and load, in a real window.
source "$(dirname "$0")/harness.sh"
source "$ROOT/tests/player/window.sh"

export SDL_AUDIODRIVER=dummy SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0

# Its background's blue counts the presses of Space.
write_game() {
    export XDG_DATA_HOME=$PWD/data
    convert -size 8x8 xc:red dot.png
    cat >lamp.ast <<'END'
game lamp {
  use drawing
  input player { press: [key.space] }
  var presses: int
  var green: int = 10
  rule count if is_down(.player, .press) and not was_down(.player, .press) { presses += 1; green += 0 }
  show all {
    emit screen((64, 64), color(20, green, presses))
    emit sprite(image("dot.png"), (56, 0))
  }
}
END
}

# shows PERCENT_ACROSS PERCENT_DOWN RRGGBB
shows() {
    import -silent -window "$window" window.ppm
    [[ $(convert window.ppm -sample 100x100 -crop "1x1+$1+$2" -depth 8 rgb:- | od -An -tx1 | tr -d ' \n') == "$3" ]]
}

is_covered() {
    ! shows 0 99 "$1"
}

press() {
    xdotool key space
    eventually shows 50 25 "$1"
}

follows_every_edit() {
    export CC=$1
    write_game
    launch lamp 480x480 "$ASTERISMC" run lamp.ast --watch --dump
    press 140a01

    # `sed -i` saves by renaming.
    sed -i 's/color(20/color(32/; s/int = 10/int = 17/' lamp.ast
    eventually shows 50 25 201101
    convert -size 8x8 xc:blue dot.png
    eventually shows 93 5 0000ff

    # The file does not exist yet, and the game goes on under the error.
    sed -i 's/^  var presses: int/&\n  include "more.ast"/; s/color(32/color(RED/' lamp.ast
    eventually grep -q 'error.*more.ast' stderr
    press 201102
    is_covered 201102
    echo 'const RED = 48' >more.ast
    eventually shows 50 25 301102
    echo 'const RED = 64' >more.ast
    eventually shows 50 25 401102

    echo 'rule trip { green += div(0, presses - 2) }' >>more.ast
    eventually grep -q 'fault: .*rule trip' stderr
    echo 'const RED = 80' >more.ast
    eventually shows 50 25 501102
    press 501103
    xdotool key F8
    eventually shows 50 25 501100
    kill -TERM "$player"
    wait "$player" || true
    expect_equal "$(jq .vars.green stdout)" 17
}

says_that_a_built_level_stays() {
    export CC=tcc
    write_game
    sed -i 's/^  var presses: int/&\n  synthesis Level { map: text }/' lamp.ast
    sed -i 's/^  var presses: int/&\n  entity one = Level(map: "#.\\n##")\n  entity two = Level(map: "##\\n##")/' lamp.ast
    launch lamp 480x480 "$ASTERISMC" run lamp.ast --watch
    press 140a01
    sed -i 's/"#\./".#/; s/color(20/color(32/' lamp.ast
    eventually shows 50 25 200a01
    kill -TERM "$player"
    wait "$player" || true
    expect_in stderr "already built from \`one.map\` stays"
    expect_not_in stderr two.map
}

keeps_the_replay_that_it_renews() {
    export CC=tcc
    write_game
    "$ASTERISMC" run lamp.ast --headless --ticks 2 --record old.replay
    cp old.replay copy.replay
    launch lamp 480x480 "$ASTERISMC" run lamp.ast --watch --replay old.replay --record old.replay
    eventually shows 50 25 140a00
    sed -i 's/color(20/color(32/' lamp.ast
    eventually shows 50 25 200a00
    kill -TERM "$player"
    wait "$player" || true
    expect_in stderr "began anew at a reload"
    cmp old.replay copy.replay
}

saves_and_loads_by_key() {
    write_game
    CC=tcc "$ASTERISMC" build lamp.ast
    launch lamp 480x480 ./lamp --record all.replay --hash
    press 140a01
    xdotool key F5
    eventually is_covered 140a01
    press 140a02
    xdotool key F9
    eventually shows 50 25 140a01
    press 140a02
    truncate -s -1 data/asterism/lamp/quick.save
    xdotool key F9
    eventually grep -q 'cannot load the quick save: it is damaged' stderr
    press 140a03
    close_window
    expect_equal "$(./lamp --headless --replay all.replay --hash)" "$(<stdout)"
}

# SDL's disk driver writes what would have been heard.
a_save_keeps_its_music() {
    cp "$ROOT/examples/sokoban/assets/shanty.ogg" .
    echo 'game tune { use audio; rule begin if ticks() == 100 { emit play_music(sound("shanty.ogg")) } }' >tune.ast
    CC=tcc "$ASTERISMC" build tune.ast
    local ticks
    for ticks in 0 200; do
        ./tune --headless --ticks "$ticks" --save a.save
        SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=$ticks.raw ./tune --load a.save --ticks 45
    done
    [[ -s 0.raw ]] && (($(tr -d '\0' <0.raw | wc -c) == 0 && $(tr -d '\0' <200.raw | wc -c) > 0))
}

needs_a_window() {
    write_game
    expect_status 2 "$ASTERISMC" run lamp.ast --watch --headless --ticks 1
}

check_in_parallel follows_every_edit cc
check_in_parallel follows_every_edit tcc
check_in_parallel says_that_a_built_level_stays
check_in_parallel keeps_the_replay_that_it_renews
check_in_parallel saves_and_loads_by_key
check_in_parallel a_save_keeps_its_music
check_in_parallel needs_a_window
finish
