"@thing": {name: Thing}
"@spare": {}
prop: {proto: "@thing"}
rock: {proto: "@thing"}
