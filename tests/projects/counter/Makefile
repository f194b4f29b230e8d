include $(shell pkg-config --variable=make_fragment asterism)

all: host bin/player

host: host.c generated/counter.c generated/counter.h
	$(CC) $(ASTERISM_CFLAGS) -Igenerated host.c generated/counter.c $(ASTERISM_LIBS) -o $@

$(eval $(call asterism_emit,counter,counter.ast,generated))
$(eval $(call asterism_build,bin/player,counter.ast,--headless))
