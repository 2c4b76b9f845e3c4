<Manifest><Thing><Id>a</Id></Thing></Manifest>
