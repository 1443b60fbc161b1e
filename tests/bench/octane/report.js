// Runs the Octane suite that was loaded before this script, and prints its throughput score.
/* global BenchmarkSuite, print */

// zlib's shell detection asks for this, and never calls it.
globalThis.read = undefined;

BenchmarkSuite.RunSuites({
  NotifyResult(name, score) {
    if (!name.endsWith("Latency")) print("score " + score);
  },
  NotifyError(name, error) {
    throw error;
  },
});
