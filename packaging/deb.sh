#!/bin/sh
# deb.sh ASTERISMC VERSION FOLDER: a Debian package for this machine's architecture.
set -eu
version=$2
architecture=$(dpkg --print-architecture)
output=$3/asterism_${version}_$architecture.deb
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
trap 'exit 1' HUP INT TERM
tree=$stage/tree
umask 022

packaging/install.sh install "$1" "$version" /usr "$tree" >/dev/null
strip "$tree/usr/bin/asterismc"
gzip -9n "$tree/usr/share/man/man1/asterismc.1"
mv "$tree/usr/share/doc/asterism/LICENSE" "$tree/usr/share/doc/asterism/copyright"

# dpkg-shlibdeps runs only beside a debian/control, though it needs nothing from it.
mkdir "$stage/debian" "$tree/DEBIAN"
: >"$stage/debian/control"
libraries=$(cd "$stage" && dpkg-shlibdeps -O tree/usr/bin/asterismc)

cat >"$tree/DEBIAN/control" <<CONTROL
Package: asterism
Version: $version
Architecture: $architecture
Maintainer: ${DEBFULLNAME:-The Asterism authors}${DEBEMAIL:+ <$DEBEMAIL>}
Installed-Size: $(du -sk "$tree/usr" | cut -f 1)
Depends: ${libraries#shlibs:Depends=}, gcc | c-compiler, libc6-dev
Recommends: $(sed -n 's/^PLAY_PACKAGES := //p' make/setup.mk | sed 's/ /, /g')
Suggests: $(sed -n -E 's/^(WEB|EDIT)_PACKAGES := //p' make/setup.mk | xargs | sed 's/ /, /g')
Section: devel
Priority: optional
Description: game engines engine that compiles to C
 asterismc compiles logics, engines and games written in the .ast language
 to specialised C, and builds native games from it.
CONTROL
dpkg-deb --root-owner-group --build "$tree" "$output" >/dev/null
echo "Wrote $output"
