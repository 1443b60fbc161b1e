CHECKS += check-layers

.PHONY: check-layers
check-layers:
	@node tests/layers/check.mjs
