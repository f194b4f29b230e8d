# The compiler, and the runtime as the tests link it.

ASTERISMC := $(BUILD)/asterismc
OBJECTS := $(BUILD)/objects

# A release tarball brings the generated lexer and parser, so that it builds without re2c and bison.
GRAMMAR := $(if $(wildcard grammar/generated/parser.c),grammar/generated,$(BUILD)/grammar)
GRAMMAR_OUTPUT := $(addprefix $(GRAMMAR)/,parser.c parser.h lexer.c)

WARNINGS := -Wall -Wextra -Wconversion
# Constants are folded with the runtime's own arithmetic, so the compiler must round as a game does.
BASE_FLAGS := -std=c11 -D_XOPEN_SOURCE=700 -ffp-contract=off -Icompiler -Iruntime -Iruntime/core -Igrammar -I$(GRAMMAR)
COMPILE = $(CC) $(BASE_FLAGS) $(WARNINGS) $(PACKAGE_FLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

COMPILER_PACKAGES := libutf8proc libpng libcjson freetype2 sndfile ogg libunibreak zlib
COMPILER_LIBRARIES = $(shell pkg-config --libs $(COMPILER_PACKAGES)) -lm
PLAYER_PACKAGES = $(shell cat runtime/player/packages)
# As system headers, so that warnings and lint are about our code alone. SDL2_mixer passes on an older standard.
package_flags = $(patsubst -I%,-isystem %,$(filter-out -D_XOPEN_SOURCE=% -D_DEFAULT_SOURCE,$(shell pkg-config --cflags $1)))

MAIN_SOURCE := compiler/cli/main.c
# A web page gets a table of what the native player knows of Unicode.
COMPILER_SOURCES := $(filter-out $(MAIN_SOURCE),$(wildcard compiler/*.c compiler/*/*.c grammar/*.c)) runtime/player/unicode.c
RUNTIME_SOURCES := $(wildcard runtime/host/*.c runtime/stage/*.c runtime/player/*.c runtime/reload/*.c runtime/watch/*.c)
# Those parts of the editor that need no window.
RUNTIME_SOURCES += $(addprefix runtime/editor/,grid.c timeline.c writing.c)
GRAMMAR_OBJECTS := $(OBJECTS)/generated/parser.o $(OBJECTS)/generated/lexer.o
COMPILER_OBJECTS := $(COMPILER_SOURCES:%.c=$(OBJECTS)/%.o) $(GRAMMAR_OBJECTS)
RUNTIME_OBJECTS := $(RUNTIME_SOURCES:%.c=$(OBJECTS)/%.o)

.PHONY: all play clean FORCE
all: $(ASTERISMC)

$(ASTERISMC): $(MAIN_SOURCE:%.c=$(OBJECTS)/%.o) $(BUILD)/libcompiler.a | links
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(COMPILER_LIBRARIES) -o $@

# The compiler looks beside itself for the library and the runtime.
.PHONY: links
links:
	@mkdir -p $(BUILD)/share/asterism
	@for folder in engines runtime; do \
	    [ $(BUILD)/share/asterism/$$folder -ef $$folder ] || ln -sfn "$$PWD/$$folder" $(BUILD)/share/asterism/$$folder; \
	done

$(BUILD)/libcompiler.a: $(COMPILER_OBJECTS)
$(BUILD)/libruntime.a: $(RUNTIME_OBJECTS)
# Quick append keeps members of one name from different folders.
$(BUILD)/%.a: $(BUILD)/members
	@rm -f $@
	@$(AR) qcs $@ $(filter %.o,$^)

# Changes when a source is removed, which no time stamp shows.
$(BUILD)/members: FORCE
	@mkdir -p $(@D)
	@echo $(COMPILER_SOURCES) $(RUNTIME_SOURCES) | cmp -s - $@ || echo $(COMPILER_SOURCES) $(RUNTIME_SOURCES) >$@

$(OBJECTS)/compiler/assets/%.o $(OBJECTS)/compiler/driver/web_page.o: \
    private PACKAGE_FLAGS = $(call package_flags,$(COMPILER_PACKAGES))
$(OBJECTS)/runtime/player/%.o $(OBJECTS)/runtime/watch/%.o: private PACKAGE_FLAGS = $(call package_flags,$(PLAYER_PACKAGES))
$(OBJECTS)/%.o: %.c
	@mkdir -p $(@D)
	@echo "  CC  $<"
	@$(COMPILE)

$(GRAMMAR_OBJECTS): $(OBJECTS)/generated/%.o: $(GRAMMAR)/%.c
	@mkdir -p $(@D)
	@echo "  CC  $<"
	@$(COMPILE)

$(COMPILER_OBJECTS): | $(GRAMMAR)/parser.h

$(GRAMMAR)/%.c $(GRAMMAR)/%.h: grammar/%.y
	@mkdir -p $(@D)
	bison -Wall -Wcounterexamples -Werror --defines=$(@D)/$*.h -o $(@D)/$*.c $<

$(GRAMMAR)/%.c: grammar/%.re
	@mkdir -p $(@D)
	re2c -W -Werror --no-generation-date --no-version -o $@ $<

play: $(ASTERISMC)
	@if [ -n "$$DISPLAY$$WAYLAND_DISPLAY" ] || [ "$$(uname)" = Darwin ]; then \
	    $(ASTERISMC) run examples/pong/pong.ast; \
	else \
	    $(ASTERISMC) run examples/pong/pong.ast --headless --ticks 600 --screenshot $(BUILD)/pong.png && \
	    echo "There is no display, so Pong played headless. Its last frame is in $(BUILD)/pong.png"; \
	fi

clean:
	rm -rf $(call quote,$(BUILD))

-include $(wildcard $(OBJECTS)/*/*.d $(OBJECTS)/*/*/*.d)
