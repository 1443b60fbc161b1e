// Runs each loaded Octane suite for a fixed number of iterations, so that its time can be compared.
/* global BenchmarkSuite */
BenchmarkSuite.config.doWarmup = false;
BenchmarkSuite.config.doDeterministic = true;
for (const benchmark of BenchmarkSuite.suites.flatMap((suite) => suite.benchmarks)) {
  benchmark.minIterations = 1;
  benchmark.deterministicIterations = Math.ceil(benchmark.deterministicIterations / 4);
}
BenchmarkSuite.RunSuites({
  NotifyError(name, error) {
    throw error;
  },
});
