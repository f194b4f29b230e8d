# Builds the C samples into OUT, once `make` has built the compiler. With Asterism installed, a project of your own
# starts instead with: include $(shell pkg-config --variable=make_fragment asterism)
ASTERISMC ?= ../build/asterismc
include ../packaging/asterism.mk

OUT ?= ../build/examples
CFLAGS ?= -O2
LINK = $(CC) $(CFLAGS) $(ASTERISM_CFLAGS) -I$(OUT) $^ $(ASTERISM_LIBS) -o $@

all: $(OUT)/terminal $(OUT)/rollback $(OUT)/training

$(OUT)/terminal: terminal/terminal.c $(OUT)/pong.o
	$(LINK)

$(OUT)/rollback: rollback/rollback.c $(OUT)/pong.o
	$(LINK)

$(OUT)/training: training/training.c $(OUT)/breakout.o
	$(LINK) -pthread

$(OUT)/%.o: $(OUT)/%.c $(OUT)/%.h
	$(CC) $(CFLAGS) $(ASTERISM_CFLAGS) -c $< -o $@

$(eval $(call asterism_emit,pong,pong/pong.ast,$(OUT)))
$(eval $(call asterism_emit,breakout,breakout/breakout.ast,$(OUT)))
