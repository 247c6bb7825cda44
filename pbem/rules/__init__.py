"""The rules of Ogre and G.E.V. `adjudicate` is the entry point, which checks a sheet or plays it."""
