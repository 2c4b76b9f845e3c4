weapon: {}
