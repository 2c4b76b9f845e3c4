chest: {always: [{treasure: box}]}
box: {always: [{treasure: chest}]}
lucky: {rolls: 1d2, entries: [{treasure: lucky}, gem]}
