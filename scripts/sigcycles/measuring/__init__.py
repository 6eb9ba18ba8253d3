"""Running built code: checks, timings, audits and known answers."""
