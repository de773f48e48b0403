"""Short stand-ins for text."""


def digest(text: str) -> str:
    """SHA-256, in hexadecimal."""
    # Loaded only now, since it brings OpenSSL and most commands never need it.
    import hashlib

    return hashlib.sha256(text.encode()).hexdigest()
