<Skils><Skil><Id>swords</Id></Skil></Skils>
