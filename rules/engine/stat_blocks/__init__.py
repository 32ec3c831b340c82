"""Reading a character from its text: a stat block, or two columns of a spreadsheet.

Take the line "Skills: dodge 5D, pilot 4D" through the modules:

- `tokens` cuts it into a heading, a colon, names, values and a separator.
- `phrases` groups those. "Skills" is one phrase, and "dodge 5D" and "pilot 4D" are its parts.
- `places` says where a game's character form can take a phrase. Skills is one such place.
- `readings` lists each `Thing` that a phrase could be, such as the skill Dodge at 5D, under Agility.
- `reader` walks the lines. It uses a phrase's only reading, and asks the player if there are several.
- `block` holds the result: the form's fields, the questions, and where each stretch of the text went.
"""
