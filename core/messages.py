"""Words for the learner, kept apart from their language until they are shown."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Message:
    """An English `str.format` template, which is also its key in the catalogue, and its values.

    A value may be another message, or a tuple of values, which is shown as a list.
    """

    template: str
    values: tuple[tuple[str, object], ...] = ()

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
