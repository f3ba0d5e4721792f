from collections.abc import Iterable
from pathlib import Path
from typing import Any


class SavedInFile:
    """`to_disk` and `from_disk` for a component with `to_bytes`, `from_bytes` and `file_name`."""

    def to_disk(self: Any, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        data = self.to_bytes()
        Path(path).mkdir(parents=True, exist_ok=True)
        (Path(path) / self.file_name).write_bytes(data)

    def from_disk(self: Any, path: str | Path, *, exclude: Iterable[str] = ()) -> Any:
        return self.from_bytes((Path(path) / self.file_name).read_bytes())
