cheer: {type: bonus, attribute: mood}
