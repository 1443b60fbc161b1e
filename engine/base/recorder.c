// The one listener to the engine's events.
#include "turboscope/recorder.h"

const Recorder *recorder;
