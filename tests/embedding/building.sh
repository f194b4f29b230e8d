# shellcheck shell=bash
# What the scripts that compile generated C share. Source it after harness.sh.

FIXTURES=$ROOT/tests/embedding
CORE=$ROOT/runtime/core
# shellcheck disable=SC2034 # The scripts use it.
STRICT=(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wcast-qual -Wcast-align -Wundef -Wvla -Werror)

# emit_games FOLDER "FLAGS OF EMIT" GAME.ast...: the C of each game, and the list of them that play.c reads.
emit_games() {
    local folder=$1 flags number=0 game
    read -ra flags <<<"$2"
    shift 2
    for game; do
        number=$((number + 1))
        "$ASTERISMC" emit "$game" -o "$folder/$number" --prefix "game$number" "${flags[@]}"
    done
    {
        echo '#include "asterism_reflect.h"'
        seq -f 'extern const ast_game game%g_reflection;' $number
        echo "const ast_game *const games[] = {$(seq -f '&game%g_reflection,' -s ' ' $number) NULL};"
    } >"$folder/games.c"
}

# build_player FOLDER COMPILER [FLAG...]: makes ./play. The flags go to the games' own C and to the linker.
build_player() {
    local folder=$1 source
    shift
    rm -f ./*.o play
    for source in "$folder"/*/*_reflect.c; do
        "$@" -I"$CORE" -c "${source%_reflect.c}.c" -o "$(basename "$(dirname "$source")").o" || return
    done
    "$@" -O0 -I"$CORE" "$FIXTURES/play.c" "$folder/games.c" "$folder"/*/*_reflect.c ./*.o -lm -o play
}
