ilse: {name: Ilse, class: mage, renown: {fame: 2}, equipment: [circlet, cap]}
