"""Result files, SUPERCOP's data files, and the figures that follow from their samples."""
