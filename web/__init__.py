"""The page, and the steps that build it."""
