parry: {requirements: {feats: {has: [riposte]}}}
riposte: {requirements: {feats: {has: [parry]}}}
