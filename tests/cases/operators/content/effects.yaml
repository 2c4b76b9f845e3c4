cut: {}
