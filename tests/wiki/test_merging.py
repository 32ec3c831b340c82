"""Two people's edits to one text."""

import random

import pytest

from campaigns.common.text_merging import merge_texts

BEFORE = "She runs the inn. She is sixty.\n\n- Ale\n- Eel pie\n\nShe owes Tam."


def changed(*replacements):
    text = BEFORE
    for old, new in replacements:
        text = text.replace(old, new)
    return text


@pytest.mark.parametrize(
    ("theirs", "mine"),
    [
        (("inn", "mill"), ("Tam", "Oru")),
        (("inn", "mill"), ("sixty", "ninety")),
        (("- Ale", "- Stout"), ("Eel", "Pork")),
        (("- Ale\n", ""), ("Tam.", "Tam.\nAnd Oru.")),
        (("She runs", "# Marta\nShe runs"), ("inn", "mill")),
        (("owes", "hates"), ("Tam.", "Tam. He knows.")),
    ],
)
def test_edits_to_different_parts_are_both_kept(theirs, mine):
    both = changed(theirs, mine)

    assert merge_texts(BEFORE, changed(theirs), changed(mine)) == (both, [])
    assert merge_texts(BEFORE, changed(mine), changed(theirs)) == (both, [])
    assert merge_texts(BEFORE, both, changed(mine)).text == both


def test_lines_that_both_add_at_the_end_are_all_kept():
    assert merge_texts("Ale", "Ale\nStout", "Ale\nMead") == ("Ale\nStout\nMead", [])


@pytest.mark.parametrize(
    ("theirs", "mine"),
    [
        (("sixty", "ninety"), ("sixty", "forty")),
        (("\n\nShe owes Tam.", ""), ("Tam", "Oru")),
        (("Tam.", "Tam.\nShe lies."), ("sixty.", "sixty. She lies.")),
    ],
)
def test_edits_to_one_part_clash(theirs, mine):
    merge = merge_texts(BEFORE, changed(theirs), changed(mine))

    assert (merge.text, len(merge.clashes)) == (changed(mine), 1)


def test_a_clash_spares_their_changes_on_either_side_of_it():
    others = [("inn", "mill"), ("\n\n- Ale", "\nShe limps.\n\n- Ale")]

    merge = merge_texts(BEFORE, changed(("sixty", "ninety"), *others), changed(("sixty", "forty")))

    assert merge == (changed(("sixty", "forty"), *others), [("She is sixty.", "She is ninety.")])


@pytest.mark.parametrize("stop", ["。", "\uff01", "\uff1f」", "। ", "؟ ", '." '])
def test_sentences_of_any_script_are_merged(stop):
    before, theirs, mine, both = (stop.join(each) for each in ("甲乙", "丙乙", "甲丁", "丙丁"))

    assert merge_texts(before, theirs, mine) == (both, [])


def test_a_merge_never_loses_doubles_or_brings_back_a_line():
    dice, merges = random.Random(1), 0
    for _ in range(1000):
        before = [f"Line {number}" if dice.random() < 0.7 else "" for number in range(8)] + ["The end"]
        sides = [list(before), list(before)]
        for who, lines in enumerate(sides):
            for turn in range(2):
                start = dice.randrange(len(lines) + 1)
                lines[start : start + dice.randrange(3)] = [f"New {who}{turn}", ""][: dice.randrange(3)]
        merged, clashes = merge_texts(*("\n".join(lines).strip() for lines in (before, *sides)))
        old, theirs, mine = map(set, (before, *sides))
        shown = {line for each in clashes for line in each.after.splitlines()}
        assert mine - old - {""} <= set(merged.splitlines())
        assert theirs - old - {""} <= set(merged.splitlines()) | shown
        if not clashes:
            merges += 1
            wanted = (theirs & mine | (theirs | mine) - old) - {""}
            assert sorted(filter(None, merged.splitlines())) == sorted(wanted)
    assert merges > 200
