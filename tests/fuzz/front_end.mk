$(BUILD)/fuzzers/front_end: $(addprefix $(OBJECTS)/tests/fuzz/,arena.o messages.o mutate_source.o) $(BUILD)/libcompiler.a
SEEDS_front_end = $(shell find engines examples tests -name '*.ast' -size -9)
AFTER_front_end = tests/fuzz/compiles.sh $(ASTERISMC) $(BUILD)/fuzz/corpus/front_end
