rats: {}
