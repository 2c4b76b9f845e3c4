# A skill with no type is passive: a number that requirements and recipes ask for.
swords: {name: Swords, icon: weapon.svg, description: Fighting with any blade.}
axes: {name: Axes, icon: axe.svg, description: Fighting with axes and spades.}
bows: {name: Bows, icon: bow.svg, description: Shooting.}
smithing: {name: Smithing, icon: hammer.svg, description: Working ore into ingots and ingots into arms.}
alchemy: {name: Alchemy, icon: potion.svg, description: Brewing what grows in the fen.}
scribing: {name: Scribing, icon: scroll.svg, description: Putting a spell on a scroll.}
assaying: {name: Assaying, icon: coin.svg, description: Telling what a thing is under the mud.}
hedgecraft: {name: Hedgecraft, icon: herb.svg, description: Casting the fen's small spells.}
