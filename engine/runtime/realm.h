// The first objects, which everything else needs in order to be made.
#pragma once

// Fills `vm`, up to empty prototypes and an empty global object. The heap must be ready.
void realm_init(void);
