/** The module that the generated Python package gets beside what jsii-pacmak wrote. */
export const STRUCTS_MODULE_PATH = '_structs.py';

/**
 * jsii converts a dict to a struct only when it is the direct value of a field. Inside a list or map, it silently drops
 * the dict's snake_case keys. This module converts those too.
 */
export const STRUCTS_MODULE = `"""Lets a dict stand for a struct inside lists and maps too."""
import collections.abc
import functools
import typing


def _is_struct(candidate):
    return isinstance(candidate, type) and hasattr(candidate, "__jsii_name_mapping__")


def _convert(value, hint):
    for option in typing.get_args(hint) if typing.get_origin(hint) is typing.Union else [hint]:
        origin, arguments = typing.get_origin(option), typing.get_args(option)
        if isinstance(value, dict) and _is_struct(option):
            return option(**value)
        if isinstance(value, dict) and origin is collections.abc.Mapping:
            return {key: _convert(item, arguments[1]) for key, item in value.items()}
        if isinstance(value, (list, tuple)) and origin is collections.abc.Sequence:
            return [_convert(item, arguments[0]) for item in value]
    return value


def _accept_dicts(struct):
    initialize = struct.__init__
    hints = functools.lru_cache(maxsize=None)(lambda: typing.get_type_hints(initialize))

    @functools.wraps(initialize)
    def converting(self, /, **fields):
        initialize(self, **{name: _convert(value, hints().get(name)) for name, value in fields.items()})

    struct.__init__ = converting


def accept_nested_dicts(members, module):
    for member in list(members.values()):
        if isinstance(member, type) and member.__module__ == module:
            if _is_struct(member):
                _accept_dicts(member)
            else:
                accept_nested_dicts(vars(member), module)
`;

/** What is appended to the module of each group. */
export const STRUCTS_HOOK = `
from .._structs import accept_nested_dicts as _accept_nested_dicts
_accept_nested_dicts(globals(), __name__)
`;
