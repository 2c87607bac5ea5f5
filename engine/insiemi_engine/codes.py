"""Secret codes, for seats and for pupils: `XXXX-XXXX`."""

import hmac
import re
import secrets

ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_SHAPE = re.compile(f"([{ALPHABET}]{{4}})([{ALPHABET}]{{4}})")
# With no dash, a digit among letters tells it from a name that ends in a year.
_NEARLY = re.compile(
    rf"(?=.{{0,3}}[0-9])([A-Z0-9]{{3,5}}[-–][A-Z0-9]{{3,5}}|(?=.*[0-9][A-Z])[{ALPHABET}]{{7,9}})"
)


def new_code() -> str:
    """With a digit in its first half, so that it can be told from a name such as «Andrea23»."""
    while True:
        code = "".join(secrets.choice(ALPHABET) for _ in range(8))
        if not code[:4].isalpha() and not code.isdigit():
            return f"{code[:4]}-{code[4:]}"


def parse_code(text: str) -> str | None:
    """The code as it is printed, from any letter case, with or without the dash."""
    match = _SHAPE.fullmatch(re.sub(r"[\s\-–]", "", text).upper())
    return f"{match[1]}-{match[2]}" if match else None


def looks_like_code(text: str) -> bool:
    code = parse_code(text)
    return code is not None and not code[:4].isalpha()


def looks_like_mistyped_code(text: str) -> bool:
    """With a character wrong, missing or extra. As a name, it would show the rest to everyone."""
    return bool(_NEARLY.fullmatch(text.strip().upper()))


def looks_like_table(text: str) -> bool:
    """Digits alone, and too few for a secret code: meant as a table's number, valid or not."""
    return bool(re.fullmatch(r"[0-9]{1,7}", text.strip()))


def hash_code(code: str, salt: bytes) -> str:
    return hmac.digest(salt, code.encode(), "sha256").hex()


def new_id() -> str:
    return secrets.token_hex(8)
