# Rules for GNU make that keep games up to date with every .ast file that they read.
#
#   include $(shell pkg-config --variable=make_fragment asterism)
#
#   host: host.c generated/pong.c generated/pong.h
#   	$(CC) $(ASTERISM_CFLAGS) -Igenerated host.c generated/pong.c $(ASTERISM_LIBS) -o $@
#
#   $(eval $(call asterism_emit,pong,pong.ast,generated))      NAME, GAME.ast, DIR and any flags of `emit`
#   $(eval $(call asterism_build,pong,pong.ast,--headless))    PROGRAM, GAME.ast and any flags of `build`
#
# Write a space in a path as `\ `.

asterism_default_goal := $(.DEFAULT_GOAL)
asterism_escape := sed 's/[ \#]/\\&/g'
asterism_quote = '$(subst ','\'',$1)'

# The compiler that was installed with this file. Its path ends the list of makefiles, and may hold spaces.
asterism_locate := until [ -f "$$list" ] || [ "$$list" = "$${list\#* }" ]; do list=$${list\#* }; done; \
    command -v "$$(dirname "$$list")/../../bin/asterismc" || command -v asterismc || echo asterismc
ifndef ASTERISMC
ASTERISMC := $(shell list=$(call asterism_quote,$(MAKEFILE_LIST)); $(asterism_locate))
endif

asterism_command := $(call asterism_quote,$(ASTERISMC))
asterism_compiler_file := $(shell command -v $(asterism_command) | $(asterism_escape))
ASTERISM_CFLAGS := -I$(call asterism_quote,$(shell $(asterism_command) --print-include-dir))
ASTERISM_LIBS := -lm

.PHONY: asterism_always
asterism_always:

# The stamp tells when `emit` last ran. The C keeps its own time unless it changed, and then nothing is recompiled.
define asterism_emit
$3/$1.stamp: $2 $$(asterism_compiler_file) \
    $$(if $$(and $$(wildcard $3/$1.c),$$(wildcard $3/$1.h),$$(wildcard $3/$1_reflect.c)),,asterism_always)
	$$(asterism_command) emit $2 -o $3 $4 --depfile $3/$1.d --depfile-target $3/$1.stamp
	@touch $3/$1.stamp
$3/$1.c $3/$1.h $3/$1_reflect.c: $3/$1.stamp ;
-include $3/$1.d
.DEFAULT_GOAL := $(.DEFAULT_GOAL)
endef

define asterism_build
$1: $2 $$(asterism_compiler_file)
	$$(foreach name,CC CFLAGS LDFLAGS,$$(name)=$$(call asterism_quote,$$($$(name)))) \
	    $$(asterism_command) build $2 -o $1 $3 --depfile $1.d
-include $1.d
endef

.DEFAULT_GOAL := $(asterism_default_goal)
