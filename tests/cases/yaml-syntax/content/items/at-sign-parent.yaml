rapier:
  proto: @sword
