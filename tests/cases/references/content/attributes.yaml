strength: {}
