#!/bin/bash
# Assets as a game's author meets them: what is drawn and heard, what is refused, and what a build depends on.
# shellcheck disable=SC2016 # Messages quote with backticks.
source "$(dirname "$0")/harness.sh"
source "$ROOT/tests/player/window.sh"

TRUETYPE=/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf
export SDL_AUDIODRIVER=dummy

# draw FILE ROW...: a PNG with a pixel for each letter. A dot is clear.
draw() {
    local file=$1
    shift
    printf '%s' "$@" | sed 's/r/FF0000FF/g; s/g/00FF00FF/g; s/b/0000FFFF/g; s/w/FFFFFFFF/g; s/\./00000000/g' |
        basenc --base16 --decode | convert -size "${#1}x$#" -depth 8 rgba:- "$file"
}

# expect_picture ROW...: shot.png, where a dot is the black background.
expect_picture() {
    local letters
    letters=$(convert shot.png -depth 8 rgb:- | basenc --base16 --wrap 6 |
        sed 's/FF0000/r/; s/00FF00/g/; s/0000FF/b/; s/FFFFFF/w/; s/000000/./; s/^......$/?/' | tr -d '\n' | fold -w "${#1}")
    expect_equal $'\n'"$letters" "$(printf '\n%s' "$@")"
}

# game DECLARATIONS: writes game.ast, with them on line 3.
game() {
    printf 'game trial {\n  use drawing; use audio\n%s\n}\n' "$1" >game.ast
}

# shoot SIZE STATEMENTS [DECLARATIONS]
shoot() {
    game "${3:-}"$'\n'"show all { emit screen($1); $2 }"
    expect_status 0 "$ASTERISMC" run game.ast --headless --screenshot shot.png
}

# tone FILE HERTZ SECONDS [RATE]
tone() {
    python3 - "$@" <<'END'
import math, struct, sys, wave
path, hertz, seconds, rate = sys.argv[1], *map(float, [*sys.argv[2:], 22050][:3])
with wave.open(path, "wb") as file:
    file.setparams((1, 2, int(rate), 0, "NONE", ""))
    file.writeframes(b"".join(struct.pack("<h", int(16000 * math.sin(2 * math.pi * hertz * at / rate)))
                              for at in range(int(rate * seconds))))
END
}

flips_scales_tints_and_tiles() {
    draw flag.png rg b.
    draw white.png w
    shoot '(14, 4)' '
        emit sprite(FLAG, (0, 0)); emit sprite(FLAG, (2, 0), flip_x: true); emit sprite(FLAG, (0, 2), flip_y: true)
        emit sprite(FLAG, (4, 0), scale: 2); emit sprite(image("white.png"), (3, 3), tint: #00ff00)
        emit sprite(FLAG, (9, -1), tiles: (2000000000, 2)); emit sprite(.none, (0, 0))
        emit sprite(FLAG, (0, 0), scale: -1); emit sprite(FLAG, (0.0 / 0, 0)); emit sprite(FLAG, (1e30, 0), scale: 1e30)
        emit rectangle((5, 0), (2, 1), layer: 1)' 'const FLAG = image("flag.png")'
    expect_picture rggrrwwg.b.b.b b..brrgg.rgrgr b...bb...b.b.b rg.gbb........
}

cuts_a_grid_and_runs_through_it() {
    draw grid.png ..... .r.g. ..... .b.w. .....
    shoot '(9, 3)' '
        for t in 0..9 { emit sprite(GRID.all, (t, 0), t); emit sprite(GRID.odd, (t, 1), t - 2) }
        for i in 0..len(GRID) { emit sprite(GRID[i], (i, 2)) }' \
        'const GRID = sheet("grid.png", (1, 1), margin: 1, spacing: 1, fps: 30, odd: [3, 1, 1])'
    expect_picture rrggbbwwr ggwwggggw rgbw.....
}

# With a byte-order mark, CRLF, and a picture named as it lay on the artist's machine.
follows_the_tags_of_an_export() {
    mkdir 'my art'
    draw 'my art/drawn.png' rgbw
    jq -n '{
        frames: [range(4) | {frame: {x: ., y: 0, w: 1, h: 1}, duration: (if . == 3 then 33 else 17 end)}],
        meta: {image: "C:\\Users\\artist\\drawn.png", frameTags: [
            {name: "back", from: 1, to: 3, direction: "reverse"},
            {name: "to and fro", from: 0, to: 2, direction: "pingpong"},
            {name: "twin", from: 0, to: 2, direction: "pingpong_reverse"},
            {name: "twin", from: 0, to: 2, direction: "pingpong", repeat: "2"}]}}' |
        sed '1s/^/\xef\xbb\xbf/; s/$/\r/' >'my art/export.json'
    shoot '(8, 4)' 'for t in 0..8, y in 0..4 { emit sprite(TAGS[y], (t, y), t) }' \
        'const S = sheet("my art/export.json"); const TAGS = [S.back, S["to and fro"], S["twin 1"], S["twin 2"]]'
    expect_picture wwbgwwbg rgbgrgbg bgrgbgrg rgbgrrgb
}

# The frame is `rgb` over `w..`, which lies in the PNG turned clockwise.
restores_turned_and_trimmed_frames() {
    draw packed.png wr .g .b
    echo '{"frames": {"a.png": {"frame": {"x": 0, "y": 0, "w": 3, "h": 2}, "rotated": true, "trimmed": true,
        "spriteSourceSize": {"x": 1, "y": 1, "w": 3, "h": 2}, "sourceSize": {"w": 4, "h": 3}}},
        "animations": {"only": ["a.png"]}}' >packed.json
    shoot '(8, 3)' 'emit sprite(S["a.png"], (0, 0)); emit sprite(S.only, (4, 0), flip_x: true, flip_y: true)' \
        'const S = sheet("packed.json")'
    expect_picture ......w. .rgbbgr. .w......
}

reads_every_kind_of_png() {
    convert -size 1x1 'xc:#808080' -strip -define png:exclude-chunks=all PNG48:deep.png
    convert -size 1x1 'xc:#808080' -interlace PNG PNG8:palette.png
    convert -size 1x1 'xc:#808080' -strip -define png:color-type=0 grey.png
    shoot '(3, 1)' 'emit sprite(image("deep.png"), (0, 0)); emit sprite(image("palette.png"), (1, 0))
        emit sprite(image("grey.png"), (2, 0))'
    expect_equal "$(convert shot.png -depth 8 rgb:- | basenc --base16)" 808080808080808080
}

flipbook_draws_sprites_over_backdrops() {
    draw strip.png rgwr
    draw sky.png b
    shoot '(6, 1)' '' 'use flipbook; synthesis Cat { is flipbook.Sprite }
        const S = sheet("strip.png", (2, 1), fps: 60)
        entity one = Cat(image: S.all, facing: .left); entity two = Cat(image: S.all, pos: (2, 0), offset: (1, 0), time: 1)
        entity three = Cat(image: S.all, hidden: true); entity sky = Backdrop(image: image("sky.png"), tiles: (6, 1))'
    expect_picture grbwrb
}

the_window_shows_the_screenshot() {
    export SDL_RENDER_DRIVER=$1
    convert -seed 1 -size 4096x9 xc: +noise Random -depth 8 wide.png
    convert -seed 2 -size 7x5 xc: +noise Random -depth 8 small.png
    shoot '(300, 200)' 'emit sprite(image("wide.png"), (-3800, 190), flip_y: true)
        for i in 0..12 { emit sprite(image("small.png"), (i * 26 - 7.3, i * 11 - 2), scale: (i + 1) / 2, flip_x: i % 2 == 0) }
        emit sprite(image("small.png"), (-13, 60), scale: 9)
        emit label((4, 160), "Déjà 猫", 16)'
    "$ASTERISMC" build game.ast -o trial
    launch trial 400x300 ./trial
    eventually window_matches
    close_window
}

window_matches() {
    import -silent -window "$window" window.png && compare -metric AE shot.png window.png null: 2>/dev/null
}

# wraps WIDTH TEXT BROKEN: the text at that width looks like the one that is broken already.
wraps() {
    shoot '(200, 60)' "emit label((50, 2), \"$2\", align: .center, width: $1); emit label((150, 2), \"$3\", align: .center)"
    compare -metric AE 'shot.png[100x60+0+0]' 'shot.png[100x60+100+0]' null:
}

each_script_has_its_own_glyphs() {
    shoot '(112, 16)' 'for cells("eéλЖ猫あ😀", at: ivec2, c: text) { emit label((at.x * 16, 2), c) }'
    expect_equal "$(convert shot.png -crop 16x16 +repage -format '%#\n' info: | sort -u | wc -l)" 7
}

# Prints the code points of the glyphs that the game holds.
glyphs() {
    "$ASTERISMC" emit game.ast -o out
    sed -n 's/^ *{0x\([0-9a-f]*\), .*/\1/p' out/trial_reflect.c | xargs
}

holds_only_the_glyphs_that_its_texts_can_produce() {
    game 'show all { emit label((0, 0), "plain ↑") }'
    expect_equal "$(glyphs)" ''
    game 'enum Beast { 猫 }; var beast: Beast; var word = "é"; const UNUSED = "λ"; const LIST = ["Ж"] // ü
        show all when i in 0..1 { emit label((0, 0), "{beast}{word}{LIST[i]}") }'
    expect_equal "$(glyphs)" '00e9 0416 732b'
    game 'var word: text; export reaction say(what: text) { word = what }; show all { emit label((0, 0), word) }'
    [[ $(glyphs) == *' 03bb '*' 732b '* ]]
}

draws_truetype() {
    shoot '(90, 60)' 'emit label((0, 0), "{ticks()}H", font: TITLE)' "const TITLE = font(\"$TRUETYPE\", 40)"
    # DejaVu's capitals are 0.73 of its size.
    [[ $(convert shot.png -crop 60x60+26+0 -trim -format %h info:) =~ ^(29|30)$ ]]
    [[ $(glyphs) == *' 0039 0048 '* && $(glyphs) != *0047* ]]
}

# Prints the pitch, to the nearest 50 Hz, and the loudness, in tenths, of what each channel of heard.raw holds first.
listen() {
    python3 - <<'END'
import array
samples = array.array("h", open("heard.raw", "rb").read())
for channel in (samples[0::2], samples[1::2]):
    start = next((at for at, sample in enumerate(channel) if abs(sample) > 500), 0)
    part = channel[start + 1000:start + 5410]
    rises = sum(before < 0 <= after for before, after in zip(part, part[1:]))
    print(round(rises / 5) * 50, round(max(part, default=0) / 1600), end=" ")
print("ends", "loud" if max(samples[-2000:]) > 500 else "silent")
END
}

# sounds DECLARATIONS HEARD
sounds() {
    tone beep.wav 400 0.2
    tone tune.wav 1000 0.2 48000
    oggenc --quiet tune.wav
    game "const BEEP = sound(\"beep.wav\"); const TUNE = sound(\"tune.ogg\"); $1"
    "$ASTERISMC" build game.ast -o trial
    rm beep.wav tune.*
    SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=heard.raw SDL_DISKAUDIODELAY=6 ./trial --ticks 60
    expect_equal "$(listen)" "$2"
}

plays_with_no_audio_device() {
    tone beep.wav 400 0.1
    game 'start { emit play_sound(sound("beep.wav")); emit play_music(sound("beep.wav")); emit rumble(.one) }
        input one { go: [pad.a] }'
    SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=absent expect_status 0 "$ASTERISMC" run game.ast --ticks 3 --dump
    expect_in stdout '"tick": 3'
    expect_in stderr 'there will be no sound'
}

a_headless_build_holds_none_of_it() {
    tone beep.wav 400 0.1
    game 'start { emit play_sound(sound("beep.wav")) }'
    "$ASTERISMC" build game.ast -o whole
    "$ASTERISMC" build game.ast --headless -o bare
    expect_in whole WAVEfmt
    expect_not_in bare WAVEfmt
    ldd bare >libraries
    expect_not_in libraries SDL
    expect_equal "$(./bare --ticks 2 --hash)" "$(./whole --headless --ticks 2 --hash)"
}

depends_on_its_files_and_not_on_its_folder() {
    mkdir -p one/art
    draw 'one/art/a cat.png' r
    echo '{"frames": [{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}]}' >'one/art/a cat.json'
    echo 'const CAT = sheet("a cat.json")' >one/art/art.ast
    (cd one && game 'include "art/art.ast"; show all { emit sprite(CAT[0], (0, 0)) }')
    cp -r one two
    "$ASTERISMC" emit one/game.ast -o first --depfile first.d
    env -C two "$ASTERISMC" emit "$PWD/two/game.ast" -o ../second
    diff -r first second
    expect_in first.d 'one/art/a\ cat.json'
    expect_in first.d 'one/art/a\ cat.png'
    local compiler
    for compiler in 'gcc -std=c11' 'clang -std=c11' 'g++ -x c++' tcc; do
        $compiler -Wall -Wextra -Wpedantic -Werror -I "$ROOT/runtime/core" -c first/trial_reflect.c -o reflect.o
    done
    expect_status 2 "$ASTERISMC" build one/game.ast -o 'one/art/a cat.png'
}

make_broken_files() {
    convert -seed 1 -size 64x32 xc: +noise Random -depth 8 cat.png
    head -c 3000 cat.png >short.png
    tone meow.wav 400 3
    oggenc --quiet meow.wav
    head -c -4 meow.wav >short.wav
    head -c -100 meow.ogg >short.ogg
    { head -c -100 meow.ogg && printf '%0100d' 0; } >spoilt.ogg
    head -c 40000 "$TRUETYPE" >short.ttf
    touch empty.png
    echo 'version https://git-lfs.github.com/spec/v1' >pointer.png
    truncate -s 65M huge.wav
    printf '{\n"frames": [\n}' >broken.json
    local frames='"frames": [{"frame": {"x": 0, "y": 0, "w": 8, "h": 8}}]' meta='"meta": {"image": "cat.png"'
    local tag='{"name": "a", "from": 0, "to": 0}'
    echo "{$frames}" >alone.json
    echo "{${frames/8/65}, $meta}}" >outside.json
    echo "{$frames, $meta, \"frameTags\": [${tag/0\}/1\}}]}}" >tag.json
    echo "{$frames, $meta, \"frameTags\": [$tag, $tag]}}" >twins.json
    echo "{$frames, $meta}, \"animations\": {\"a\": [\"b\"]}}" >animation.json
}

# refuses EXPRESSION COLUMN MESSAGE
refuses() {
    game "const X = $1"
    expect_status 1 "$ASTERISMC" check game.ast
    expect_in stderr "game.ast:3:$2: error: "
    expect_in stderr "$3"
    (($(grep -c ": error: " stderr) == 1)) || fail "$(cat stderr)"
}

refuses_at_the_place_in_the_source() {
    make_broken_files
    refuses 'image("Cat.png")' 17 'did you mean `cat.png`?'
    refuses 'image("short.png")' 17 'is damaged'
    refuses 'image("meow.wav")' 17 'is not a PNG'
    refuses 'image("empty.png")' 17 'is empty'
    refuses 'image("pointer.png")' 17 'git lfs pull'
    refuses 'image(".")' 17 'is not a plain file'
    refuses 'image("cat.png", 2)' 28 'takes no such argument'
    refuses 'sound("cat.png")' 17 'is not a WAV or Ogg'
    refuses 'sound("short.wav")' 17 'cut short'
    refuses 'sound("short.ogg")' 17 'short.ogg'
    refuses 'sound("spoilt.ogg")' 17 'spoilt.ogg'
    refuses 'sound("huge.wav")' 17 'larger than 64 MiB'
    refuses 'font("cat.png", 9)' 16 'is not a TrueType'
    refuses 'font("short.ttf", 9)' 16 'is not a TrueType'
    refuses 'font("short.ttf")' 16 'needs a size'
    refuses 'sheet("cat.png")' 17 'needs the size of its cells'
    refuses 'sheet("cat.png", (15, 16))' 17 'is 64 by 32, which cells of 15 by 16 do not fill'
    refuses 'sheet("cat.png", (0, 16))' 28 'from 1 to 4096'
    refuses 'sheet("cat.png", (16, 16), fps: 0)' 43 'from 0.01 to 60'
    refuses 'sheet("cat.png", (16, 16), walk: 4..9)' 47 'from 5 to 8'
    refuses 'sheet("cat.png", (16, 16), walk: [0, 8])' 44 'from 0 to 7'
    refuses 'sheet("cat.png", (16, 16), walk: 1).wlak' 47 'did you mean `walk`?'
    refuses 'sheet("cat.png", (16, 16))[8]' 38 'out of range'
    refuses 'sheet("broken.json")' 17 'line 3'
    refuses 'sheet("alone.json")' 17 '`alone.png` cannot be read'
    refuses 'sheet("outside.json")' 17 'outside the picture'
    refuses 'sheet("tag.json")' 17 'does not lie within its frames'
    refuses 'sheet("twins.json").a' 31 'several sequences'
    refuses 'sheet("animation.json")' 17 'has no frame `b`'
    refuses '1; var n = count(i in image)' 33 'cannot go through every `image`'
}

check_in_parallel flips_scales_tints_and_tiles
check_in_parallel refuses_at_the_place_in_the_source
check_in_parallel cuts_a_grid_and_runs_through_it
check_in_parallel follows_the_tags_of_an_export
check_in_parallel restores_turned_and_trimmed_frames
check_in_parallel reads_every_kind_of_png
check_in_parallel flipbook_draws_sprites_over_backdrops
check_in_parallel the_window_shows_the_screenshot opengl
check_in_parallel the_window_shows_the_screenshot software
check_in_parallel wraps 50 'a well-known   secret' 'a well-\nknown\nsecret'
check_in_parallel wraps 50 $'some 10\u00a0km cafe\u0301' 'some\n10 km\ncafé'
check_in_parallel wraps 40 '猫です。「犬」' '猫で\nす。\n「犬」'
check_in_parallel each_script_has_its_own_glyphs
check_in_parallel holds_only_the_glyphs_that_its_texts_can_produce
check_in_parallel draws_truetype
check_in_parallel sounds 'rule once if ticks() == 2 { emit play_sound(BEEP, 0.5, pan: -1) }' '400 5 0 0 ends silent'
check_in_parallel sounds 'start { emit play_sound(TUNE, pan: 0.5) }' '1000 5 1000 10 ends silent'
check_in_parallel sounds 'rule always { emit play_music(TUNE, 0.5) }' '1000 5 1000 5 ends loud'
check_in_parallel sounds 'rule always { emit play_music(BEEP, loops: false) }' '400 10 400 10 ends silent'
check_in_parallel sounds 'rule change { emit play_music(ticks() < 30 ? BEEP : .none) }' '400 10 400 10 ends silent'
check_in_parallel plays_with_no_audio_device
check_in_parallel a_headless_build_holds_none_of_it
check_in_parallel depends_on_its_files_and_not_on_its_folder
finish
