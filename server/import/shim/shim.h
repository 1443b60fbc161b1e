// The environment variables through which `turboscope node` instructs the shim.
#pragma once

#define SHIM_FOLDER "TURBOSCOPE_V8_FOLDER"
#define SHIM_GRAPHS "TURBOSCOPE_V8_GRAPHS" // the filter for --trace-turbo; unset for no graphs
#define SHIM_START "TURBOSCOPE_V8_START"   // of the recording: monotonic milliseconds
