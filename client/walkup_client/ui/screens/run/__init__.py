"""All that opens during a run."""
