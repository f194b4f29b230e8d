# make bench                           times everything
# make bench ONLY="swarm:large life"   times some rows; SECTIONS=growth,api picks sections, and ROUNDS=N the rounds
# make bench ENTT=PREFIX               finds EnTT in PREFIX/include
# BENCH_FLAGS takes the rest of `tests/bench/bench.py --help`, such as --json FILE.

.PHONY: bench
bench: $(ASTERISMC)
	@CC=$(call quote,$(CC)) CXX=$(call quote,$(CXX)) tests/bench/bench.py --build $(BUILD) \
	    $(if $(ENTT),--entt $(call quote,$(ENTT))) $(if $(SECTIONS),--sections $(SECTIONS)) \
	    $(if $(ROUNDS),--rounds $(ROUNDS)) $(BENCH_FLAGS) $(ONLY)
