"""What there is to build: the parameter sets, the variants, and the files of each directory."""
