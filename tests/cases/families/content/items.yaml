"@iron": {name: Iron}
"@steel": {cost: 5}
"{metal}-axe":
  variants: {metal: ["@iron", "@steel", "@gold"]}
  except: [iron-ax]
  name: "{metal.name} Axe"
  description: "Made of {metl.name}."
"{metal}-{blade}":
  variants: {metal: ["@iron"]}
bow:
  variants: {metal: ["@iron", "@steel"]}
