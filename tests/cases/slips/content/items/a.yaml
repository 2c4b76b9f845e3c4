"@iron": {name: Iron, code: "007", onAttack: [{id: slash, maxValue: 2}]}
"@steel": {name: Steel}
"{metal}-axe": {variant: {metal: ["@iron"]}, name: Axe}
"{metal}-pick":
  variants: {metal: ["@iron", "@steel"]}
  exept: [iron-pick]
  name: "{metal.Name} Pick"
rapier: {name: Rapier, formerIds: [foil], requirements: {level: five, attributes: {wits: ">= 5"}}}
epee: {name: Epee, proto: foil}
sabre: {name: Sabre, proto: “@iron”}
club: {proto: "@iron", name: Club, onAttack: {$edit: {slash: 5}}}
mace:
  name: Mace
  tags:
    -blunt
    -heavy
  flail:
    proto: mace
