"""Materials for experiments: norms, primes and controls."""
