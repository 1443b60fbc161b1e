# `make install`, `make uninstall`, `make dist` (a source tarball) and `make deb`.
PREFIX ?= /usr/local
PACKAGING := server/packaging
STAGED := $(BUILD)/package
PUBLIC_HEADERS := $(wildcard include/turboscope/*)

# The installed library is one object in which only the names of include/ stay global, so that the
# engine's own short names cannot clash with an embedder's.
$(STAGED)/libturboscope.a: $(LIBRARY) $(PUBLIC_HEADERS)
	@mkdir -p $(@D) && rm -f $@
	@nm -g --defined-only $< | awk '{ print $$3 }' | grep -E '^(engine_|trace_|turboscope_|recorder$$)' | \
	  sort -u | while read -r name; do ! grep -qw "$$name" $(PUBLIC_HEADERS) || echo "$$name"; done \
	  > $(@D)/public-names
	@$(LD) -r $$(sed 's/^/-u /' $(@D)/public-names) $< -o $(@D)/turboscope.o
	@objcopy --strip-debug --keep-global-symbols=$(@D)/public-names $(@D)/turboscope.o
	@$(AR) qcs $@ $(@D)/turboscope.o

$(STAGED)/turboscope.1: $(PROGRAM) $(PACKAGING)/manual.mjs
	@mkdir -p $(@D)
	@node $(PACKAGING)/manual.mjs $(PROGRAM) $(VERSION) > $@

ROOT = $(DESTDIR)$(PREFIX)

.PHONY: install uninstall dist deb
install: $(PROGRAM) $(STAGED)/libturboscope.a $(STAGED)/turboscope.1
	install -D -s $(PROGRAM) "$(ROOT)/bin/turboscope"
	install -D -m 644 -t "$(ROOT)/lib" $(STAGED)/libturboscope.a
	install -D -m 644 -t "$(ROOT)/include/turboscope" $(PUBLIC_HEADERS)
	install -D -m 644 -t "$(ROOT)/share/man/man1" $(STAGED)/turboscope.1
	install -D -m 644 -t "$(ROOT)/share/doc/turboscope" README.md docs/*
	install -D -m 644 -t "$(ROOT)/share/doc/turboscope/samples" samples/*.js samples/embedding/*.c
	install -D -m 644 $(PACKAGING)/completion.bash "$(ROOT)/share/bash-completion/completions/turboscope"
	install -d "$(ROOT)/lib/pkgconfig"
	sed 's|@VERSION@|$(VERSION)|; s|@LIBS@|-lsqlite3 -lzstd $(ENGINE_LIBS)|' \
	  $(PACKAGING)/turboscope.pc.in > "$(ROOT)/lib/pkgconfig/turboscope.pc"

uninstall:
	cd "$(ROOT)" && rm -rf bin/turboscope lib/libturboscope.a lib/pkgconfig/turboscope.pc \
	  include/turboscope share/man/man1/turboscope.1 share/doc/turboscope \
	  share/bash-completion/completions/turboscope

dist:
	@mkdir -p $(BUILD)
	git archive --prefix=turboscope-$(VERSION)/ -o $(BUILD)/turboscope-$(VERSION).tar.gz HEAD

deb:
	@rm -rf $(STAGED)/debian
	@$(MAKE) -s install DESTDIR=$(STAGED)/debian/root PREFIX=/usr
	@$(PACKAGING)/make-deb $(STAGED) $(VERSION) $(abspath $(BUILD))
