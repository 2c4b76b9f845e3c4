bones: {always: [cryptkey]}
pelts: {always: [pelt]}
forgotten: {always: [gem]}
