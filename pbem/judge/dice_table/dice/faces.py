"""Reading the list of a die's faces: `2 x hit, flag, miss`."""

import re
import unicodedata

from pbem.errors import InputError
from pbem.judge.dice_table.dice.dice_text import short
from pbem.judge.dice_table.dice.notation import LONGEST_WITH_FACES
from pbem.orders.clean import visible

MOST_FACES = 50  # on one die
LONGEST_FACE = 30  # characters

_COPIES = r"(\d+) ?(?:[xX] |[×*] ?)(.+)|(\d+)x([^\W\d_].+)"


def read_faces(text: str) -> tuple[str, ...]:
    """Return the faces in a list with commas, in order. Raises `InputError` with what is wrong."""
    if len(text) > LONGEST_WITH_FACES:
        raise InputError(f"That list of faces is too long: the limit is {LONGEST_WITH_FACES:,} characters.")
    text = visible(text)
    if text[:1] + text[-1:] in ("{}", "[]", "()"):
        text = text[1:-1]
    faces: list[str] = []
    spellings: dict[str, str] = {}
    for item in re.split("[,;，、]", text.rstrip(", ")):
        copies, face = _copies(visible(item))
        if len(faces) + copies > MOST_FACES:
            raise InputError(f"A die can have at most {MOST_FACES} faces of its own.")
        faces += [spellings.setdefault(face.casefold(), face)] * copies
    if len(faces) < 2:
        raise InputError("A die needs at least two faces, with commas between them: hit, hit, miss.")
    return tuple(faces)


def _copies(item: str) -> tuple[int, str]:
    copies, face = 1, item
    if found := re.fullmatch(_COPIES, item):
        copies, face = int(found[1] or found[3]), visible(found[2] or found[4])
    elif found := re.fullmatch(r"(.+) [x×] ?(\d+)", item):
        copies, face = int(found[2]), visible(found[1])
    if not face:
        raise InputError("One of the die's faces is empty. Give it a name, such as `blank`.")
    if not copies or re.fullmatch(rf"{_COPIES}|.+ [x×] ?\d+", face):
        raise InputError(f"The face `{short(item)}` cannot be read. Write `2 x hit` for two faces alike.")
    if len(face) > LONGEST_FACE:
        raise InputError(f"A face can have at most {LONGEST_FACE} characters, and `{short(face)}` has more.")
    if re.search(r"[{}\[\]()]", unicodedata.normalize("NFKC", face)):
        raise InputError(f"The name of a face cannot have brackets, as `{face}` does.")
    return copies, re.sub(r"^[−–](?=\d+$)", "-", face)
