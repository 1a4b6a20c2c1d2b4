"""Real servers and scripted players, for the tests and the benchmarks. Everything stays on loopback."""
