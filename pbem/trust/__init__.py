"""The dice, keys, commitments and signed entries of a transcript. This package knows no rule of Ogre."""
