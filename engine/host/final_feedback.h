// What the recorder is told when the program ends.
#pragma once

// Reports each function that ran with its final counts, and each of its polymorphic sites.
void record_final_feedback(void);
