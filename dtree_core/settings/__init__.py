"""Every setting, and which combinations of them are defined.

A user's settings are a plain dict that holds only what they chose. `resolve` fills in the rest
from the algorithm's preset and the defaults in `Rules`.
"""

from dtree_core.settings.catalogue import PRESETS, SETTINGS, Kind, Setting, Settings, Value
from dtree_core.settings.resolving import defined, resolve, settings_in_force

__all__ = [
    "PRESETS",
    "SETTINGS",
    "Kind",
    "Setting",
    "Settings",
    "Value",
    "defined",
    "resolve",
    "settings_in_force",
]
