"""The cached questions of a club. Each reads records, calls the engine and returns numbers."""
