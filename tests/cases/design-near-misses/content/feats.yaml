parry: {}
riposte: {requirements: {feats: {has: [parry]}}}
