# A kind of the game's own, described by quests.schema.json.
ratsinthepeat:
  name: Rats in the Peat
  description: Something is gnawing through the drying racks. Bring back the hides as proof.
  encounter: ratnest
  experience: 100
  needs: [{item: hide, quantity: 3}]
  rewards: [{item: goldpiece, quantity: 40}, {item: healingpotion, quantity: 2}]

alightforthecauseway:
  name: A Light for the Causeway
  description: The last lamp on the causeway has gone out, and only a wisp's ember will light it again.
  after: ratsinthepeat
  requirements: {level: {min: 2}}
  encounter: falselights
  experience: 250
  needs: [{item: wispember, quantity: 2}, {item: lantern}]
  rewards: [{item: lamplighterscloak}]

thefallenstar:
  name: The Fallen Star
  description: A star came down in the deep fen. The smith wants to see a piece of it before she dies.
  after: alightforthecauseway
  requirements: {level: {min: 4}, skills: {smithing: {min: 20}}}
  encounter: trollbridge
  experience: 600
  needs: [{item: starmetalingot}]
  rewards: [{item: emberbrand}, {item: goldpiece, quantity: 200}]

anopenroad:
  name: An Open Road
  description: Cut the rope at the toll gate, and keep whatever its keepers have hidden in the reeds.
  after: ratsinthepeat
  encounter: tollgate
  experience: 300
  rewards: [{item: duellingrapier}, {item: guardhelm}, {item: bogaxe}]
