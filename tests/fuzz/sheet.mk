$(BUILD)/fuzzers/sheet: $(addprefix $(OBJECTS)/tests/fuzz/,arena.o messages.o) $(BUILD)/libcompiler.a
SEEDS_sheet = $(wildcard examples/*/assets/*.json tests/library/strip.* tests/fuzz/seeds/sheet/*)
