import gc

# At the default of 700, looking for cycles takes a third of a large import or export.
gc.set_threshold(20_000)
