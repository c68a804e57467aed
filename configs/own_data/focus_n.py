# At the width that the recipe was tuned for.
_base_ = "focus_s.py"

model = dict(widen_factor=0.25)
