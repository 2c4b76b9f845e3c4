slash: {}
