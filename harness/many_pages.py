"""Thousands of a campaign's pages, written in bulk from a seeded vocabulary."""

from itertools import product
from random import Random

from campaigns.campaign.models import Campaign
from campaigns.players.models import User
from campaigns.wiki.models import Page, PageVersion
from harness.copies import create_rows
from rules.engine.spelling import match_key

# Every page has the common word, and only the last has the rare one.
COMMON_WORD, RARE_WORD = "harbour", "quillwright"
SYLLABLES = (
    "ba",
    "dor",
    "el",
    "fen",
    "gra",
    "is",
    "ka",
    "lun",
    "mor",
    "né",
    "os",
    "pi",
    "ren",
    "sa",
    "tu",
    "vy",
)
WORDS = ["".join(each) for each in product(SYLLABLES, repeat=3)]
SENTENCES, WORDS_A_SENTENCE, LINKS = 10, 10, 3


def add_pages(campaign: Campaign, author: User, count: int) -> None:
    """Add pages of about 1 kB, each with links to three others. Every tenth is secret."""
    random = Random(0)
    titles = [f"The {word.title()} Road" for word in random.sample(WORDS, count)]
    pages = create_rows(
        Page(
            campaign=campaign,
            author=author,
            title=title,
            title_key=match_key(title),
            text=_text(random, titles, RARE_WORD if number == count - 1 else "road"),
            tags=[random.choice(("People", "Places", "Quests"))],
            is_secret=number % 10 == 0,
        )
        for number, title in enumerate(titles)
    )
    create_rows(
        PageVersion(
            page=each,
            author=author,
            title=each.title,
            text=each.text,
            tags=each.tags,
            is_secret=each.is_secret,
        )
        for each in pages
    )


def _text(random: Random, titles: list[str], word: str) -> str:
    sentences = [" ".join(random.choices(WORDS, k=WORDS_A_SENTENCE)).capitalize() for _ in range(SENTENCES)]
    sentences += [f"See [[{title}]]" for title in random.choices(titles, k=LINKS)]
    sentences.append(f"Ask at the {COMMON_WORD} about the {word}")
    random.shuffle(sentences)
    return ". ".join(sentences) + "."
