"@spell": {}
spark: {proto: "@spell"}
