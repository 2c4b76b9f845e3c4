"""`lootsmith translate`: writes or updates the PO file of one language."""
