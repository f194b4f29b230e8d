# Layout, types and static analysis. A stamp for each C file keeps a second run short.

LINTED := $(sort $(shell find $(or $(ONLY),compiler grammar runtime engines examples tests make packaging .ci) -type f \
    -not -path '*/generated/*' -not -path '*/golden/*' -not -path '*/build/*' 2>/dev/null))
FORMATTED := $(filter %.c %.h %.cpp,$(LINTED))
# These are wrong, or oddly laid out, on purpose.
ODD_SOURCES := tests/errors/% tests/fuzz/% tests/language/line_ends.ast tests/language/multiline_texts.ast
SOURCES := $(filter-out $(ODD_SOURCES),$(filter %.ast,$(LINTED)))
SHELL_SCRIPTS := $(filter %.sh .ci/run,$(LINTED))
PYTHON_SCRIPTS := $(filter %.py,$(LINTED))
JAVASCRIPT := $(filter %.js,$(LINTED))
# The files of one page share a scope, so they are typed together.
PAGES := $(foreach page,runtime/web examples/gallery,$(if $(filter $(page)/%,$(JAVASCRIPT)),$(page)))
LINT_STAMPS := $(patsubst %,$(BUILD)/lint/%.ok,$(filter %.c,$(LINTED)))
LINT_FLAGS = $(BASE_FLAGS) $(WARNINGS) $(call package_flags,check fontconfig $(COMPILER_PACKAGES) $(PLAYER_PACKAGES))

.PHONY: lint lint-layout lint-scripts lint-grammar lint-c format
lint:
	@$(MAKE) $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS)) --keep-going --output-sync=target \
	    lint-layout lint-scripts lint-c $(if $(ONLY),,lint-grammar)
	@echo "Lint found nothing."

lint-layout: $(if $(SOURCES),$(ASTERISMC))
	@$(if $(SOURCES),$(ASTERISMC) fmt --check $(SOURCES))
	@$(if $(FORMATTED),clang-format --dry-run --Werror $(FORMATTED))

lint-scripts:
	@$(if $(SHELL_SCRIPTS),shellcheck --external-sources --source-path=SCRIPTDIR $(SHELL_SCRIPTS))
	@$(if $(PYTHON_SCRIPTS),flake8 --max-line-length=120 $(PYTHON_SCRIPTS))
	@$(if $(PYTHON_SCRIPTS),mypy --strict --cache-dir=$(BUILD)/lint/mypy $(PYTHON_SCRIPTS))
	@$(if $(JAVASCRIPT),NODE_PATH=/usr/share/nodejs eslint --format unix $(JAVASCRIPT))
	@$(foreach page,$(PAGES),tsc --noEmit --allowJs --checkJs --strict --skipLibCheck --target es2020 \
	    --lib es2020,dom,dom.iterable $$(find $(page) -name '*.js') &&) true

lint-grammar: $(GRAMMAR_OUTPUT)
	@for compiler in gcc clang; do $$compiler $(BASE_FLAGS) $(WARNINGS) -Werror -fsyntax-only $(filter %.c,$^) || exit; done

lint-c: $(LINT_STAMPS)
	@$(foreach file,$(filter runtime/%.cpp,$(LINTED)),for compiler in g++ clang++; do $$compiler -std=c++17 -Iruntime \
	    $(WARNINGS) -Werror -fsyntax-only $(call package_flags,imgui sdl2) $(file) || exit; done;)

# Hosts include the headers of their games.
$(filter-out $(BUILD)/lint/tests/unit/%,$(filter $(BUILD)/lint/examples/% $(BUILD)/lint/tests/%,$(LINT_STAMPS))): \
    | $(ASTERISMC)

$(BUILD)/lint/%.ok: % .clang-tidy make/lint_c.sh | $(GRAMMAR)/parser.h
	@mkdir -p $(@D)
	@echo "  LINT  $<"
	@ASTERISMC=$(ASTERISMC) make/lint_c.sh $< $@ $(LINT_FLAGS)

format: $(if $(SOURCES),$(ASTERISMC))
	@$(if $(SOURCES),$(ASTERISMC) fmt $(SOURCES))
	@$(if $(FORMATTED),clang-format -i $(FORMATTED))

-include $(wildcard $(LINT_STAMPS:%=%.d))
