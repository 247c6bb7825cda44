"""Typed records from TOML as people write it: any letter case, and a suggestion for a mistyped key."""

import re
from collections.abc import Hashable
from functools import cache
from typing import Any, TypeVar, cast

import msgspec
from msgspec import inspect

from pbem.errors import InputError, suggestion

T = TypeVar("T")

_KINDS = {
    "str": "text in quotes",
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "array": "a list",
    "object": "a table",
}


def convert(table: dict[str, Any], kind: type[T]) -> T:
    """Convert a TOML table to the record type `kind`, or raise an `InputError` that says what is wrong."""
    try:
        return msgspec.convert(_tidy(table, _shape(cast(Hashable, kind)), ""), kind)
    except msgspec.ValidationError as error:
        message = re.sub(r"\[(\d+)\]", lambda match: f"[{int(match[1]) + 1}]", str(error))
        message = message.replace("Object missing required field", "A key is missing:")
        message = re.sub(r"(Expected|got) `([a-z |]+)`", _in_plain_words, message.replace(" | null", ""))
        raise InputError(message.replace(" - at `$.", " in `") + ".") from None


def _in_plain_words(found: re.Match[str]) -> str:
    return f"{found[1]} {' or '.join(_KINDS.get(kind, f'a {kind}') for kind in found[2].split(' | '))}"


def lower_keys(table: dict[str, Any]) -> dict[str, Any]:
    """Return the table with its keys in lower case, and with underscores for hyphens and spaces."""
    lowered = {}
    for key, value in table.items():
        name = key.strip().lower().replace("-", "_").replace(" ", "_")
        if name in lowered:
            raise InputError(f"The key `{key}` is given twice.")
        lowered[name] = value
    return lowered


@cache
def _shape(kind: Hashable) -> inspect.Type:
    return inspect.type_info(kind)


def _tidy(value: Any, shape: inspect.Type, key: str) -> Any:
    """Rewrite a loosely typed value in the form that `shape` expects. Refuse unknown keys and choices."""
    if isinstance(shape, inspect.UnionType):
        shapes = [option for option in shape.types if not isinstance(option, inspect.NoneType)]
        return _tidy(value, shapes[0], key) if len(shapes) == 1 else value
    if isinstance(shape, inspect.StructType) and isinstance(value, dict):
        fields = {field.encode_name: field.type for field in shape.fields}
        value = lower_keys(value)
        for name in value:
            if name not in fields:
                hint = suggestion(name, fields) or f" The keys here are: {', '.join(fields)}."
                raise InputError(f"Unknown key `{name}`{f' in {key}' if key else ''}.{hint}")
        return {name: _tidy(item, fields[name], name) for name, item in value.items()}
    if isinstance(shape, inspect.DictType) and isinstance(value, dict):
        return {name: _tidy(item, shape.value_type, name) for name, item in value.items()}
    if isinstance(shape, inspect.VarTupleType):
        items = [value] if isinstance(value, str | dict) else value
        return [_tidy(item, shape.item_type, key) for item in items] if isinstance(items, list) else value
    if isinstance(shape, inspect.LiteralType) and isinstance(value, str):
        choices = {str(choice).lower(): choice for choice in shape.values}
        if value.strip().lower() not in choices:
            raise InputError(f"`{key}` cannot be `{value}`. It is one of: {', '.join(choices)}.")
        return choices[value.strip().lower()]
    if isinstance(shape, inspect.StrType) and isinstance(value, list):
        return " ".join(value) if all(isinstance(item, str) for item in value) else value
    if isinstance(shape, inspect.StrType) and type(value) is int:
        return str(value)  # a hex without its quotes
    return value
