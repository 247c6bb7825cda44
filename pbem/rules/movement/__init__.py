"""Moving units, with ramming, overruns and the train (sections 5, 6, 8 and 9)."""
