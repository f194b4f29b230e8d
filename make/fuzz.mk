# Each tests/fuzz/NAME_fuzzer.c is a libFuzzer target, and NAME.mk beside it says what it links and where its seeds are.
# `make fuzz` builds one in a folder of its own, with sanitisers. `make test` builds them all plainly, to replay findings.

TARGET ?= front_end
SECONDS ?= 600
FUZZERS := $(patsubst tests/fuzz/%_fuzzer.c,$(BUILD)/fuzzers/%,$(wildcard tests/fuzz/*_fuzzer.c))
FUZZ_CFLAGS := -O1 -gline-tables-only -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all
FUZZ_MAIN ?= $(OBJECTS)/tests/fuzz/replay.o
# Generates the games that a target links.
FUZZ_ASTERISMC ?= $(ASTERISMC)

.PHONY: fuzz
fuzz: $(ASTERISMC)
	@$(MAKE) BUILD=$(BUILD)/fuzz CC=clang CFLAGS='$(FUZZ_CFLAGS)' LDFLAGS=-fsanitize=fuzzer FUZZ_MAIN= \
	    FUZZ_ASTERISMC=$(ASTERISMC) $(BUILD)/fuzz/fuzzers/$(TARGET)
	@tests/fuzz/run.sh $(BUILD)/fuzz $(TARGET) $(SECONDS) $(SEEDS_$(TARGET))
	@$(AFTER_$(TARGET))

$(BUILD)/fuzzers/%: $(OBJECTS)/tests/fuzz/%_fuzzer.o $(OBJECTS)/tests/fuzz/scratch.o $(FUZZ_MAIN)
	@mkdir -p $(@D)
	@echo "  LD  $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) $(filter %.o,$^) $(filter %.a,$^) $(COMPILER_LIBRARIES) -o $@

test: $(if $(filter %/fuzz.sh,$(TESTS)),$(FUZZERS))

include $(wildcard tests/fuzz/*.mk)
