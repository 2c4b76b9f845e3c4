bandit: {name: Bandit, equipment: [sabre]}
ghost: {name: Ghost}
lich: {name: Lich, treasure: bones}
wolf: {name: Wolf, treasure: pelts}
