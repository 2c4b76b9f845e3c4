# Each slip has its own finding, and leaves no zone unreachable.
meadow: {exits: [forrest]}
forest: {}
harbour: {}
