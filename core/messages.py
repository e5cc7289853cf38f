"""Words for the learner, kept apart from their language until they are shown."""


class Message:
    """An English `str.format` template, which is also its key in the catalogue, and its values.

    A value may be another message, or a tuple of values, which is shown as a list.
    Not a dataclass: a JSON encoder would write one out as it is, untranslated.
    """

    __slots__ = ("template", "values")

    def __init__(self, template: str, values: tuple[tuple[str, object], ...] = ()) -> None:
        self.template = template
        self.values = values

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Message):
            return NotImplemented
        return (self.template, self.values) == (other.template, other.values)

    def __hash__(self) -> int:
        return hash((self.template, self.values))

    def __repr__(self) -> str:
        return f"Message({self.template!r}, {self.values!r})"

    def __str__(self) -> str:
        return self.template.format_map(
            {k: ", ".join(map(str, v)) if isinstance(v, tuple) else v for k, v in self.values}
        )


def _(template: str, /, **values: object) -> Message:
    """Mark a literal for translation: `_("{count} rows", count=3)`."""
    return Message(template, tuple(values.items()))


class InputError(ValueError):
    """Input that cannot be used. Its message gives the cause and the way out."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message
