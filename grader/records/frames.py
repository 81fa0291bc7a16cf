"""pandas' DataFrames, Series and indexes as plain data, with their labels and types.

pandas is optional, so it is imported only when such a value turns up. This module itself is always
imported, because a worker may be unable to read the engine's files once it is confined.
"""

import re
from typing import Any

# A worker names the types, so only those are built that cannot take much memory or read a file.
_NUMPY_TYPE = re.compile(r"bool|u?int\d\d?|float\d\d|(datetime|timedelta)64\[\w\w?\]")
_OTHER_TYPE = re.compile(r"object|str|string|boolean|U?Int\d\d?|Float\d\d")
_ZONE = re.compile(r"UTC([+-]\d\d:\d\d)?|(?!dateutil)[A-Za-z_]+(/[\w+-]+){0,2}")


def take_apart(value: Any) -> list[Any]:
    """A DataFrame, Series, index or Categorical as a list of plain values."""
    import pandas as pd

    if isinstance(value, pd.DataFrame):
        columns = [_column(column.array) for _label, column in value.items()]
        return ["frame", _index(value.index), _index(value.columns), columns]
    if isinstance(value, pd.Series):
        return ["series", _index(value.index), value.name, _column(value.array)]
    return ["index", _index(value)] if isinstance(value, pd.Index) else ["array", _column(value)]


def put_together(kind: str, *parts: Any) -> Any:
    """The inverse of `take_apart`."""
    import pandas as pd

    if kind == "frame":
        index, labels = _new_index(*parts[0]), _new_index(*parts[1])
        frame = pd.DataFrame(
            dict(enumerate(_new_series(*c) for c in parts[2])), pd.RangeIndex(len(index))
        )
        frame.index, frame.columns = index, labels
        return frame
    if kind == "series":
        series = _new_series(*parts[2])
        series.index, series.name = _new_index(*parts[0]), parts[1]
        return series
    return _new_index(*parts[0]) if kind == "index" else _new_series(*parts[0]).array


def _index(index: Any) -> list[Any]:
    levels = [_column(index.get_level_values(level).array) for level in range(index.nlevels)]
    return [list(index.names), levels]


def _new_index(names: list[Any], levels: list[Any]) -> Any:
    import pandas as pd

    arrays = [_new_series(*level) for level in levels]
    if len(arrays) > 1:
        return pd.MultiIndex.from_arrays(arrays, names=names)
    return pd.Index(arrays[0], dtype=arrays[0].dtype, tupleize_cols=False).set_names(names)


def _column(array: Any) -> list[Any]:
    """The name of its type, then what it takes to build it."""
    import pandas as pd

    dtype, name = array.dtype, array.dtype.name
    if isinstance(dtype, pd.CategoricalDtype):
        return [name, array.codes, _index(dtype.categories), bool(dtype.ordered)]
    if isinstance(dtype, pd.IntervalDtype):
        return ["interval", _column(array.left.array), _column(array.right.array), array.closed]
    if isinstance(dtype, pd.PeriodDtype):
        return ["period", array.asi8, array.freqstr]
    if isinstance(dtype, pd.DatetimeTZDtype):
        return ["zoned", _column(array.tz_convert(None)), str(dtype.tz)]
    if _NUMPY_TYPE.fullmatch(name):
        values = array.to_numpy()
        return [name, values.view("i8") if values.dtype.kind in "mM" else values]
    if name != "object":
        array = array.to_numpy(dtype=object, na_value=None)
    return [name if _OTHER_TYPE.fullmatch(name) else "object", list(array)]


def _new_series(name: str, values: Any, *details: Any) -> Any:
    import pandas as pd

    if name == "category":
        values = pd.Categorical.from_codes(values, _new_index(*details[0]), ordered=details[1])
    elif name == "interval":
        ends = _new_series(*values), _new_series(*details[0])
        values = pd.arrays.IntervalArray.from_arrays(*ends, closed=details[1])
    elif name == "period":
        values = pd.PeriodIndex.from_ordinals(values, freq=details[0])
    elif name == "zoned" and _ZONE.fullmatch(details[0]):
        return _new_series(*values).dt.tz_localize("UTC").dt.tz_convert(details[0])
    elif _NUMPY_TYPE.fullmatch(name):
        values = values.astype(name)
    elif _OTHER_TYPE.fullmatch(name):
        return pd.Series(list(values), dtype=name)
    else:
        raise ValueError(f"unknown type {name!r}")
    return pd.Series(values)
