"""Columns of pandas, polars and NumPy, as the native half reads them."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


@dataclass
class Times:
    seconds: Floats


Values = Floats | NDArray[np.int64] | list[str] | Times
Inputs = Floats | list[tuple[str, Values]]


def is_frame(table: Any) -> bool:
    return hasattr(table, "columns") and hasattr(table, "dtypes")


def columns(table: Any) -> list[Any]:
    if not is_frame(table):
        return list(table.T)
    return table.get_columns() if hasattr(table, "get_columns") else [column for _, column in table.items()]


def is_category(column: Any) -> bool:
    return str(column.dtype).lower().startswith(("categor", "enum"))


def values(column: Any) -> Values:
    if hasattr(column, "isna") and not is_category(column) and column.dtype.kind == "M":
        column = column.to_numpy("datetime64[us]")
    array = np.asarray(column)
    match array.dtype.kind:
        case "i":
            return array.astype(np.int64, copy=False)
        case "f" | "u":
            return array.astype(np.float64, copy=False)
        case "M":
            return Times((array - np.datetime64(0, "s")) / np.timedelta64(1, "s"))
        case "m":
            return array / np.timedelta64(1, "s")
        case "c":
            raise ValueError("Complex data not supported")
    missing = np.asarray(column.isna()) if hasattr(column, "isna") else [cell is None or cell != cell for cell in array]
    return ["" if lacks else str(cell) for cell, lacks in zip(array.tolist(), missing, strict=True)]
