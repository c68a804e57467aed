# Trains on trainval, of 2007 and 2012 where both are present, and is scored on the 2007 test set.
data = dict(root="data/voc", preset="voc", cache_gb=1.5)
size = (640, 640)
