"""Each module here is a suite with `run(options) -> list[Sheet]`. What they share is in `kit`."""
