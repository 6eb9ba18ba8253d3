"""From a directory, ours or anyone's, to a shared object."""
