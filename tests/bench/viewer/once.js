// Runs the Octane suite that was loaded before this script, for long enough to optimize it.
/* global BenchmarkSuite */

// zlib's shell detection asks for this, and never calls it.
globalThis.read = undefined;

Object.assign(BenchmarkSuite.config, { doWarmup: false, doDeterministic: true });
for (const benchmark of BenchmarkSuite.suites.flatMap((suite) => suite.benchmarks)) {
  benchmark.minIterations = 1;
  benchmark.deterministicIterations = Math.ceil(benchmark.deterministicIterations / 10);
}
BenchmarkSuite.RunSuites({
  NotifyError(name, error) {
    throw error;
  },
});
