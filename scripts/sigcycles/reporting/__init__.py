"""Tables, plots and the report. They need result files and the catalogue, and no compiler."""
