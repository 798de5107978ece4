"""The terminal game behind `trio play`. Nothing here is public but its saved game."""

__all__: list[str] = []
