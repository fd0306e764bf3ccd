"""ASCII for a glyph that a display cannot show."""

import unicodedata

from walkup_client.displays.cells.canvas import width_of

_PLAIN = {
    **dict.fromkeys("─━═╌╾░", "-"),
    **dict.fromkeys("│┃║╎", "|"),
    **dict.fromkeys("█▀▄▓▒▪■", "#"),
    **dict.fromkeys("·▫…", "."),
    **dict(zip("►◄•†↑↓←→×♥≡▲▼", "><*+^v<>x+=^v", strict=True)),
}


def plain(text: str) -> str:
    """One cell's text in ASCII."""
    if text.isascii():
        return text
    if text in _PLAIN:
        return _PLAIN[text]
    if unicodedata.name(text[0], "").startswith("BOX DRAWINGS"):
        return "+"
    bare = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return (bare[:1] or "?").ljust(width_of(text))
