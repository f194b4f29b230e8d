# make            builds $(BUILD)/asterismc
# make setup      installs the Debian packages that the other goals on its command line need, or all of them
# make play       plays Pong
# make gallery    builds a web page of all the examples, each playable beside its source
# make test       runs every test; `make test ONLY="cli lexer_test"` runs some
# make lint       checks layout, types and static analysis; `make lint ONLY=compiler/cli` checks some
# make fuzz       `make fuzz TARGET=sheet SECONDS=60` runs one of tests/fuzz for that much CPU time
# make docs       writes docs/reference from the library's /// comments
# make format, bench, install, uninstall, dist, deb, clean

BUILD ?= build
CFLAGS ?= -O2 -g
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

MAKEFLAGS += --no-builtin-rules --no-print-directory
.DELETE_ON_ERROR:
.SECONDARY:

ifneq ($(wildcard $(BUILD)/grammar/parser.y)$(filter-out 1,$(words $(BUILD))),)
$(error BUILD must name a folder of its own, with no space in its name)
endif

# One word for the shell, whatever it holds.
quote = '$(subst ','\'',$1)'

ifneq ($(filter setup,$(MAKECMDGOALS)),)
include make/setup.mk
else
include make/build.mk make/test.mk make/fuzz.mk make/lint.mk make/docs.mk make/gallery.mk make/package.mk
-include tests/bench/bench.mk
endif
