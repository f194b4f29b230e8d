# Installing, and the two kinds of release.

PREFIX ?= /usr/local
VERSION = $(shell sed -n 's/.*ASTERISM_VERSION "\(.*\)"/\1/p' compiler/cli/version.h)

.PHONY: install uninstall dist deb
install uninstall:
	@packaging/install.sh $@ $(ASTERISMC) $(VERSION) $(call quote,$(PREFIX)) $(call quote,$(DESTDIR))
install: $(ASTERISMC)

dist:
	@packaging/dist.sh $(VERSION) $(BUILD)

deb: $(ASTERISMC)
	@packaging/deb.sh $(ASTERISMC) $(VERSION) $(BUILD)
