#!/bin/sh
# install.sh install|uninstall ASTERISMC VERSION PREFIX DESTDIR
# No installed file holds the prefix, so the tree can be moved.
set -eu
action=$1 asterismc=$2 version=$3 prefix=$4
# Some shells leave the tilde in `PREFIX=~/.local` to the program.
case $prefix in \~ | \~/*) prefix=$HOME${prefix#\~} ;; esac
root=$5$prefix
share=$root/share
umask 022

if [ "$action" = uninstall ]; then
    rm -f "$root/bin/asterismc" "$share/man/man1/asterismc.1" "$share/pkgconfig/asterism.pc"
    rm -rf "$share/asterism" "$share/cmake/Asterism" "$share/doc/asterism"
    exit 0
fi

# copy FOLDER FILE...: each file keeps its path, under the folder.
copy() {
    folder=$1
    shift
    find "$@" -type f ! -name '.*' | while IFS= read -r file; do
        mkdir -p "$folder/$(dirname "$file")"
        install -m 644 "$file" "$folder/$file"
    done
}

# fill_in FOLDER FILE...: copies files of this folder, with the version put in.
fill_in() {
    folder=$1
    shift
    mkdir -p "$folder"
    for file; do
        sed "s/@VERSION@/$version/" "packaging/$file" >"$folder/$(basename "$file")"
    done
}

mkdir -p "$root/bin"
install -m 755 "$asterismc" "$root/bin/asterismc"
# Every C file there is compiled into games, so none may remain from an older version.
rm -rf "$share/asterism/runtime"
copy "$share/asterism" engines runtime grammar/vim grammar/vscode
copy "$share/doc/asterism" LICENSE docs
fill_in "$share/asterism" asterism.mk
fill_in "$share/man/man1" asterismc.1
fill_in "$share/pkgconfig" asterism.pc
fill_in "$share/cmake/Asterism" cmake/AsterismConfig.cmake cmake/AsterismConfigVersion.cmake cmake/AsterismGame.cmake
echo "Installed asterismc $version in $root"
