# Each tests/unit/NAME_test.c becomes a program, and each tests/scripts/NAME.sh is one.

UNIT_TESTS := $(patsubst tests/unit/%.c,$(BUILD)/tests/%,$(wildcard tests/unit/*_test.c))
# Every other C file there is shared by the suites.
UNIT_SUPPORT := $(filter-out %_test.c,$(wildcard tests/unit/*.c))
SCRIPT_TESTS := $(filter-out %/harness.sh,$(wildcard tests/scripts/*.sh))
TESTS := $(SCRIPT_TESTS) $(UNIT_TESTS)
ifdef ONLY
TESTS := $(filter $(ONLY:%=tests/scripts/%.sh) $(ONLY:%=$(BUILD)/tests/%),$(TESTS))
endif

.PHONY: test
test: $(TESTS) $(if $(filter %.sh,$(TESTS)),$(ASTERISMC))
	@BUILD=$(BUILD) JOBS=$(JOBS) tests/run.sh $(TESTS)

$(OBJECTS)/tests/unit/%.o: private PACKAGE_FLAGS = $(call package_flags,check $(PLAYER_PACKAGES))

$(BUILD)/libsuite.a: $(UNIT_SUPPORT:%.c=$(OBJECTS)/%.o)

$(BUILD)/tests/%: $(OBJECTS)/tests/unit/%.o $(BUILD)/libsuite.a $(BUILD)/libcompiler.a $(BUILD)/libruntime.a
	@mkdir -p $(@D)
	@echo "  LD  $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(shell pkg-config --libs check $(PLAYER_PACKAGES)) $(COMPILER_LIBRARIES) -o $@

# Breaks each planner pass in turn, or those in ONLY, and shows which random program notices.
.PHONY: sabotage
sabotage: $(ASTERISMC)
	@python3 -B tests/random/sabotage.py $(ONLY) --build $(BUILD) --compile "$(CC) $(BASE_FLAGS) -w" \
	    --link "$(MAIN_SOURCE:%.c=$(OBJECTS)/%.o) $(BUILD)/libcompiler.a $(COMPILER_LIBRARIES)"
