"""What the JSON Schemas say about each kind, in the forms that the other stages need."""
