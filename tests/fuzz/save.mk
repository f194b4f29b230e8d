# Saves and replays are loaded into one game under both plans, and into a later version of it.
FARMS := $(BUILD)/farms
FARM_FLAGS_plain := -O0
FARM_EDITS_later := -f tests/saves/later_farm.sed

$(FARMS)/%/farm.o: tests/saves/farm.ast tests/saves/later_farm.sed $(FUZZ_ASTERISMC) $(wildcard runtime/core/*.h)
	@mkdir -p $(@D)
	@sed -e '' $(FARM_EDITS_$*) $< >$(@D)/farm.ast
	@$(FUZZ_ASTERISMC) emit $(@D)/farm.ast -o $(@D) --prefix $* $(FARM_FLAGS_$*)
	@echo "  CC  $(@D)/farm.c"
	@$(CC) $(BASE_FLAGS) $(CFLAGS) -O0 -c $(@D)/farm.c -o $@
	@$(CC) $(BASE_FLAGS) $(CFLAGS) -O0 -c $(@D)/farm_reflect.c -o $(@D)/farm_reflect.o

$(FARMS)/%/farm_reflect.o: $(FARMS)/%/farm.o ;

$(BUILD)/fuzzers/save $(BUILD)/fuzzers/recording: $(OBJECTS)/tests/fuzz/farms.o \
    $(foreach farm,plain planned later,$(FARMS)/$(farm)/farm.o $(FARMS)/$(farm)/farm_reflect.o)
SEEDS_save = tests/saves/farm.save
SEEDS_recording = tests/saves/farm.replay
