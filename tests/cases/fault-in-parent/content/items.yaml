"@sword": {cost: cheap, type: wepon}
"@fine": {cost: {$mod: "+50%"}}
rapier: {proto: "@sword", name: Rapier}
sabre: {proto: "@sword", name: Sabre, cost: {$mod: 5}}
estoc: {proto: ["@fine", "@sword"], name: Estoc}
club: {cost: 1}
cudgel: {proto: club}
