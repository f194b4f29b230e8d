# A page of all the examples, each playable beside its source. An example is a game examples/NAME/NAME.ast.

GALLERY ?= $(BUILD)/gallery
EXAMPLES := $(foreach folder,$(notdir $(wildcard examples/*)),$(if $(wildcard examples/$(folder)/$(folder).ast),$(folder)))
WEB_RUNTIME := $(wildcard runtime/*/*.* runtime/web/scripts/*)

.PHONY: gallery
gallery: $(GALLERY)/index.html
	@echo "Open $(abspath $<)"

$(GALLERY)/index.html: $(wildcard examples/gallery/*) $(foreach name,$(EXAMPLES),$(GALLERY)/$(name).html $(GALLERY)/$(name).png)
	@python3 -B examples/gallery/gallery.py $(GALLERY) $(EXAMPLES)

# A game's first line is a comment that begins with its title.
$(EXAMPLES:%=$(GALLERY)/%.html): $(GALLERY)/%.html: $(ASTERISMC) $(WEB_RUNTIME)
	@echo "  WEB  $*"
	@$(ASTERISMC) build --web examples/$*/$*.ast -o $@ --depfile $(GALLERY)/$*.d \
	    --title "$$(sed -n '1s|^/* *\([^:.]*\).*|\1|p' examples/$*/$*.ast)"

$(GALLERY)/%.png: $(GALLERY)/%.html
	@CFLAGS=-O0 $(ASTERISMC) run examples/$*/$*.ast --headless --ticks 60 --screenshot $@

-include $(wildcard $(GALLERY)/*.d)
