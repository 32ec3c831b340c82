"""Words by which people mark what their players mustn't see, in a spreadsheet or a stat block."""

import re

from rules.engine.spelling import plain_letters

# In a short cell.
SECRET_WORD = re.compile(r"(?i)\b(secrets?|hidden|spoilers?|unrevealed|[gd]ms? (eyes )?only)\b|🔒")
# These too, in a heading or a title.
SECRET_TITLE = re.compile(r"\b(hide|private|public|visib\w+|revealed|[gd]m|players? (know|see|can|facing))\b")
# Amid other text, as in "Blood Pact (secret)" and "GM note: it is cursed".
SECRET_TAG = re.compile(
    r"(?i)[(\[](secret|hidden|spoiler|[gd]m)[)\]]|\b(secrets?|[gd]m('?s)?( notes?)?):"
    r"|\b[gd]ms? (eyes )?only\b|🔒"
)


def suggests_a_secret(title: str) -> bool:
    return any(words.search(plain_letters(title)) for words in (SECRET_WORD, SECRET_TITLE))
