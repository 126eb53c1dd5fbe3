from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    """What one submission may use. A course sets them as c.Limits.NAME."""

    # Both are processor time, so that the machine's load changes no score.
    cell_seconds: float = 30
    notebook_seconds: float = 300
    memory_mb: int = 2048
    processes: int = 64
    file_mb: int = 50
    disk_mb: int = 200
    cell_characters: int = 100_000
    output_mb: int = 10
    # Files or folders outside the handout that notebooks may read, such as shared data.
    readable: tuple[str, ...] = ()
