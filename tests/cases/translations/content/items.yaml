rapier: {name: Rapier, description: Deals 8 damage.}
letter: {name: Letter, description: "Dear {player}, come home."}
sabre: {name: Sabre, description: Curved.}
