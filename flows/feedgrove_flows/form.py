"""The UI's run form, made from the method settings."""

from typing import TYPE_CHECKING, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, create_model

from feedgrove.settings import Declared, Method

# Each field starts at "no change", so the form never overrides a later edit to the settings file.
_AS_CONFIGURED = "as configured"


def _field(declared: Declared) -> tuple[Any, Any]:
    if declared.choices:
        return Literal[(_AS_CONFIGURED, *declared.choices)], Field(_AS_CONFIGURED, description=declared.description)
    meaning = declared.description.split(". ")[0].rstrip(".")
    return declared.type, Field(0, ge=0, description=f"{meaning}. With 0 it stays as configured.")


if TYPE_CHECKING:
    MethodForm = BaseModel
else:
    MethodForm = create_model(
        "Method",
        __doc__="Change any of these for an experiment: it gets its own artifacts, and leaves output/ alone.",
        __config__=ConfigDict(extra="forbid", frozen=True),
        **{name: _field(declared) for name, declared in Method.declared().items()},
    )
