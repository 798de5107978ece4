"""Training `expert` by self-play: what `trio train` runs. Private to this package."""
