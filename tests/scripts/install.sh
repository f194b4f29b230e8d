#!/bin/bash
# Installing and releasing, and the glue for make, CMake and pkg-config. Every path here has a space in it.
source "$(dirname "$0")/harness.sh"

# The checkout's make, with the current folder as its build folder, and the compiler that is already built.
make_here() {
    ln -sf "$ASTERISMC" asterismc
    make --silent -C "$ROOT" BUILD="$PWD" --old-file="$PWD/asterismc" "$@"
}

# Installs, moves the tree, and enters a project.
with_moved_tree() {
    make_here install DESTDIR="$PWD/staging area" PREFIX="/opt/prefix before moving"
    mv "staging area/opt/prefix before moving" "moved tree"
    TREE="$PWD/moved tree"
    export PKG_CONFIG_PATH=$TREE/share/pkgconfig
    enter_project
    "$@"
}

enter_project() {
    mkdir "my project"
    cd "my project"
    copy_counter_project
    cp "$ROOT"/examples/pong/*.ast .
}

plays_pong() {
    expect_status 0 "$1" --headless --ticks 300 --hash --screenshot pong.png
    expect_equal "$(cat stdout)" "$("$ASTERISMC" run pong.ast --headless --ticks 300 --hash)"
    expect_equal "$(head -c 4 pong.png | tail -c 3)" PNG
}

builds_pong_without_the_checkout() {
    "$1" build pong.ast --depfile pong.d
    expect_in pong.d "share/asterism/engines/paddles.ast"
    expect_not_in pong.d "$ROOT/engines"
    [[ $("$1" --print-include-dir) == "$SCRATCH"/* ]]
    plays_pong ./pong
    "$1" new begun --engine platformer
    "$1" check begun/begun.ast
}

# The arguments are the command that builds the project into the folder $OUTPUT.
follows_the_games_files() {
    local before
    "$@"
    before=$(counter_hash)
    expect_equal "$("$OUTPUT/host")" "$before"

    touch marker
    "$@"
    expect_equal "$(find "$OUTPUT/host" "$OUTPUT/bin/player" -newer marker)" ""

    change_counter_logic
    "$@"
    [[ $(counter_hash) != "$before" ]]
    expect_equal "$("$OUTPUT/host")" "$(counter_hash)"
    expect_equal "$("$OUTPUT/bin/player" --ticks 10 --hash)" "$(counter_hash)"

    # A file that is no longer read may be deleted.
    cat pace.ast >>counter.ast
    rm pace.ast
    "$@"
}

installed_tree_holds_no_path() {
    if grep -rlF -e "prefix before moving" -e "$ROOT/" "$TREE/share"; then fail "these files hold a path"; fi
    expect_equal "$(find "$TREE" -type l)" ""
}

has_the_editors_files() {
    diff -r "$ROOT/grammar/vim" "$TREE/share/asterism/grammar/vim"
    diff -r "$ROOT/grammar/vscode" "$TREE/share/asterism/grammar/vscode"
}

has_a_man_page() {
    expect_status 0 man --warnings -M "$TREE/share/man" asterismc
    expect_in stdout "$("$ASTERISMC" --version | cut -d ' ' -f 2)"
    expect_equal "$(cat stderr)" ""
}

pkg_config_finds_the_headers() {
    expect_equal "asterismc $(pkg-config --modversion asterism)" "$("$ASTERISMC" --version)"
    "$TREE/bin/asterismc" emit counter.ast
    pkg-config --cflags --libs asterism | xargs cc host.c counter.c -o host
    expect_equal "$(./host)" "$(counter_hash)"
}

make_fragment_rebuilds() {
    export -n ASTERISMC
    OUTPUT=. follows_the_games_files make -j2
    expect_status 0 make
    expect_in stdout "Nothing to be done"
    rm generated/counter.h
    make
    touch marker
    echo "// A remark changes no C." >>counter.ast
    make
    expect_equal "$(find host -newer marker)" ""
}

cmake_package_rebuilds() {
    cmake -G "$1" -B "build folder" -DCMAKE_PREFIX_PATH="$TREE"
    OUTPUT="build folder" follows_the_games_files cmake --build "build folder"
}

cmake_package_serves_cpp_alone() {
    mv host.c host.cpp
    mv counter.ast "renamed game.ast"
    cat >CMakeLists.txt <<'PROJECT'
cmake_minimum_required(VERSION 3.20)
project(counter LANGUAGES CXX)
find_package(Asterism REQUIRED)
asterism_add_game(game "renamed game.ast" DEFINES START=5)
add_executable(host host.cpp)
target_link_libraries(host PRIVATE game)
PROJECT
    cmake -B build -DCMAKE_PREFIX_PATH="$TREE"
    cmake --build build
    cp "renamed game.ast" counter.ast
    expect_equal "$(build/host)" "$(counter_hash -D START=5)"
}

uninstall_removes_only_its_own() {
    mkdir -p "a prefix/bin"
    touch "a prefix/bin/other"
    make_here install PREFIX="$PWD/a prefix"
    [[ -x "a prefix/bin/asterismc" ]]
    make_here uninstall PREFIX="$PWD/a prefix"
    expect_equal "$(find "a prefix" -type f)" "a prefix/bin/other"
}

pong_builds_from_the_deb() {
    make_here deb
    dpkg-deb --field ./*.deb Depends >depends
    expect_in depends libutf8proc
    dpkg-deb --extract ./*.deb "a root"
    enter_project
    builds_pong_without_the_checkout "../a root/usr/bin/asterismc"
}

unpack_the_tarball() {
    make_here dist
    mkdir "the source"
    tar --extract --file ./*.tar.gz --directory "the source" --strip-components 1
}

pong_builds_from_the_tarball() {
    unpack_the_tarball
    mkdir absent
    ln -s "$(type -P false)" absent/bison
    ln -s "$(type -P false)" absent/re2c
    PATH=$PWD/absent:$PATH make --silent -C "the source" BUILD=build CFLAGS=-O0 install PREFIX="$PWD/a prefix"
    rm -r "the source"
    enter_project
    builds_pong_without_the_checkout "../a prefix/bin/asterismc"
}

pong_builds_through_fetch_content() {
    unpack_the_tarball
    rm -r "the source/grammar/generated"
    local git=(git -C "the source" -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false)
    "${git[@]}" init --quiet --initial-branch main
    "${git[@]}" add .
    "${git[@]}" commit --quiet --message "The sources"
    local url="file://$PWD/the source"
    enter_project
    cmake -G Ninja -B build -DASTERISM_URL="$url"
    rm -rf "../the source"
    cmake --build build
    expect_equal "$(build/host)" "$(counter_hash)"
    plays_pong build/bin/pong
}

check_in_parallel pong_builds_through_fetch_content
check_in_parallel pong_builds_from_the_tarball
check_in_parallel pong_builds_from_the_deb
check_in_parallel with_moved_tree builds_pong_without_the_checkout "../moved tree/bin/asterismc"
check_in_parallel with_moved_tree installed_tree_holds_no_path
check_in_parallel with_moved_tree has_a_man_page
check_in_parallel with_moved_tree has_the_editors_files
check_in_parallel with_moved_tree pkg_config_finds_the_headers
check_in_parallel with_moved_tree make_fragment_rebuilds
check_in_parallel with_moved_tree cmake_package_rebuilds "Unix Makefiles"
check_in_parallel with_moved_tree cmake_package_rebuilds Ninja
check_in_parallel with_moved_tree cmake_package_serves_cpp_alone
check_in_parallel uninstall_removes_only_its_own
finish
