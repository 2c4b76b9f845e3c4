net:
  <<: *base
