"""What leaves the project: SUPERCOP directories and the C library."""
