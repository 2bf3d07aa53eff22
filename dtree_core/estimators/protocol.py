"""What scikit-learn asks of any estimator, provided without importing it."""

from __future__ import annotations

import sys
from dataclasses import dataclass, fields
from typing import Any, ClassVar, Self, cast

import numpy as np

from dtree_core.messages import InputError


@dataclass(eq=False, repr=False)
class Estimator:
    """The fields of a subclass are its parameters."""

    _estimator_type: ClassVar[str]  # scikit-learn read this before it had tags

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def set_params(self, **params: Any) -> Self:
        names = list(self.get_params())
        for name in params.keys() - names:
            raise InputError("settings.unknown", name=name, names=names)
        vars(self).update(params)
        return self

    def __repr__(self) -> str:
        chosen = [
            f"{field.name}={value}"
            for field in fields(self)
            if (value := repr(getattr(self, field.name))) != repr(field.default)
        ]
        return f"{type(self).__name__}({', '.join(chosen)})"

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import InputTags, Tags, TargetTags

        takes = InputTags(allow_nan=True, string=True, categorical=True)
        return Tags(self._estimator_type, target_tags=TargetTags(required=True), input_tags=takes)


def check_array(X: object) -> None:
    """Two refusals that scikit-learn expects in its own words."""
    if isinstance(X, np.ndarray) and X.dtype.kind == "c":
        raise InputError("estimators.complex")
    if isinstance(X, np.ndarray) and X.shape[1:] == (0,):
        raise InputError("estimators.no_features", shape=str(X.shape))


class NotFittedError(InputError, AttributeError):
    """As an AttributeError, it makes `hasattr` false for what only a fitted estimator has."""


def not_fitted(estimator: Estimator) -> NotFittedError:
    """Where scikit-learn is in use, the error is also one of its own."""
    kind: Any = NotFittedError
    if theirs := sys.modules.get("sklearn.exceptions"):
        namespace = {"__reduce__": lambda _: (not_fitted, (estimator,))}
        kind = type(kind.__name__, (kind, theirs.NotFittedError), namespace)
    return cast(NotFittedError, kind("estimators.not_fitted", name=type(estimator).__name__))


def conversion_warning() -> type[Warning]:
    return getattr(sys.modules.get("sklearn.exceptions"), "DataConversionWarning", UserWarning)
