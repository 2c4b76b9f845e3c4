"""The first stage: reads content files into typed entries that know where each value is written."""
