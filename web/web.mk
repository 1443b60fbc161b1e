# Bundles the viewer into $(BUILD)/web, from where server/assets/assets.c embeds it.
WEB_SOURCES := $(shell find web/src web/static -type f) $(wildcard server/layout/*.def)
WEB_BUNDLE := $(BUILD)/web/viewer.js
WEB_PACKAGES := web/node_modules/.package-lock.json
WEB_BIN := web/node_modules/.bin
LINTS += lint-web

$(WEB_PACKAGES): web/package-lock.json
	@echo "  NPM web"
	@cd web && npm ci --include=dev --ignore-scripts --no-audit --no-fund --prefer-offline --loglevel=error >&2

$(WEB_BUNDLE): $(WEB_SOURCES) web/tsconfig.json $(WEB_PACKAGES)
	@echo "  WEB $@"
	@$(WEB_BIN)/esbuild viewer=web/src/main.tsx --bundle --minify --target=es2022 \
	  --loader:.def=text --log-level=warning --outdir=$(@D)
	@cp web/static/* $(@D)

$(BUILD)/server/assets/assets.o: $(WEB_BUNDLE)
$(BUILD)/server/assets/assets.o: CFLAGS += -Wa,-I$(BUILD)/web
$(BUILD)/server/assets/assets.o: CCACHE :=

.PHONY: lint-web
lint-web: $(WEB_PACKAGES)
	@$(WEB_BIN)/tsc --project web
	@$(WEB_BIN)/prettier --log-level warn --check web/src
