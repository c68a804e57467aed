"""Makes a user's text safe to print."""


def printable(text: str) -> str:
    """Escape the control characters that a file's or a class's name may hold."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
