# Generated programs, run by Node and in each of our modes: `make differential SEED=1 COUNT=100000`.
SEED ?= 1
COUNT ?= 100000

.PHONY: differential check-differential
differential: $(PROGRAM)
	@node tests/differential/run.mjs $(PROGRAM) $(SEED) $(COUNT) $(MODES)

check-differential: $(PROGRAM)
	@node tests/differential/run.mjs $(PROGRAM) 1 400
CHECKS += check-differential
