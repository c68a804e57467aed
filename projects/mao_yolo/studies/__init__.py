"""Tables of configs run over seeds, and reports that say which differences are more than noise."""
