"""A helper with which the demo and the benchmarks script a campaign."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta
from functools import partial
from io import BytesIO
from random import Random
from uuid import uuid4

from PIL import Image, ImageDraw

from campaigns.advancement import dice
from campaigns.advancement.awards import award
from campaigns.advancement.close_out import Answers, catch_up, close_out, steps_meant_for
from campaigns.advancement.close_out_form import close_out_steps, own_questions
from campaigns.advancement.undo import undo
from campaigns.approvals import decisions, drafts, negotiation
from campaigns.approvals.campaign_settings import change_house_rules
from campaigns.approvals.models import Proposal
from campaigns.approvals.new_characters import create_character
from campaigns.approvals.submission import submit
from campaigns.campaign import seats
from campaigns.campaign.models import GameSession
from campaigns.campaign.operations import change_details, start_campaign
from campaigns.characters.models import Character, Entry
from campaigns.characters.operations import edit_details
from campaigns.common.editing import Edit
from campaigns.common.pictures import to_webp
from campaigns.creation.finishing import finish_character
from campaigns.creation.progress import lock_creation
from campaigns.demo.calendar import Calendar
from campaigns.game_editor.game_sources import start_chosen_game
from campaigns.goals.operations import pin_wish, set_goal
from campaigns.goals.plans import steps_left
from campaigns.membership import joining
from campaigns.party.clocks import add_clock, tick_clock
from campaigns.party.models import Clock
from campaigns.play.earnings import take_earnings
from campaigns.play.gear import add_gear
from campaigns.play.marks import change_mark
from campaigns.play.models import Roll
from campaigns.play.recording import RollOptions
from campaigns.play.rolls import roll_stat
from campaigns.play.texts import edit_texts
from campaigns.players.models import User
from rules.engine.house_rules import BaseHouseRules
from rules.engine.marks import CLOCK, MarkChange
from rules.engine.model import Json
from rules.engine.wishes import Wish


def step(key: str, /, **fields: object) -> Json:
    return {"step": key, **fields}


def picks(choice: str, *names: str) -> list[Json]:
    """Return the steps that pick each name in one of a game's choices."""
    return [step("pick", choice=choice, name=name) for name in names]


class Table:
    def __init__(
        self,
        name: str,
        game: str,
        gm: User,
        players: Iterable[User],
        house: BaseHouseRules | None = None,
        *,
        began: timedelta = timedelta(weeks=9),
    ) -> None:
        """Start a campaign of a built-in game or a starter, or else of `game` with these house rules.

        `began` is how long ago its first game session was.
        """
        self.gm = gm
        self.players = list(players)
        self.calendar = Calendar(began)
        self.campaign = (
            start_campaign(gm=gm, name=name, game=game, house=house)
            if house
            else start_chosen_game(gm=gm, name=name, choice=game)
        )
        self.system = self.campaign.system
        invitation = seats.invite(campaign=self.campaign, gm=gm, duration=None)
        for player in self.players:
            joining.join(invitation=invitation, user=player)
        seats.revoke(invitation=invitation, gm=gm)

    def player_of(self, character: Character) -> User:
        """Return who acts for a sheet: the first player for a shared one, and the GM for a guest's."""
        return character.player or (self.players[0] if character.is_shared else self.gm)

    def describe(self, description: str) -> None:
        edit = Edit("description", "", description)
        change_details(campaign=self.campaign, gm=self.gm, edits={"description": edit})

    def add_character(self, player: User | None, name: str, story: str = "", /, **sheet: object) -> Character:
        """Create a character and approve its starting sheet. With no player, it is a guest's."""
        self.calendar.wait()
        character = create_character(
            campaign=self.campaign,
            actor=player or self.gm,
            name=name,
            sheet=self.system.rules.sheet.read_start(sheet, self.campaign.ruleset.house),
            story=story,
            idempotency_key=uuid4(),
            for_guest=player is None,
        )
        for proposal in character.proposals.all():
            self.approve(proposal)
        character.reload()
        return character

    def make_character(
        self, player: User, name: str, story: str, *steps: Json, shared_as: str = ""
    ) -> Character:
        """Take a character or a shared sheet through its game's stages, and approve it."""
        self.calendar.wait()
        character = create_character(
            campaign=self.campaign,
            actor=player,
            name=name,
            story=story,
            idempotency_key=uuid4(),
            shared_as=shared_as,
        )
        picked = drafts.in_order(character, character.system.read_steps(list(steps)))
        drafts.replace_picks(character=character, author=player, steps=picked)
        sent = finish_character(
            character=character, author=player, seen=lock_creation(character, player).version
        )
        if isinstance(sent, Proposal):
            self.approve(sent)
        character.reload()
        return character

    def award(self, characters: Sequence[Character], *steps: Json, story: str = "") -> list[Entry]:
        self.calendar.wait()
        awards = dict.fromkeys(characters, self.system.read_steps(list(steps)))
        return award(awards=awards, gm=self.gm, story=story, idempotency_key=uuid4())

    def close_out(
        self,
        title: str,
        recap: str,
        present: Sequence[Character],
        own: Mapping[Character, Json] | None = None,
        /,
        *,
        notes: str = "",
        **answers: object,
    ) -> GameSession:
        """Close out a game session a week after the last. `answers` are the party's, `own` per character."""
        rules = self.system.extras.close_out
        party, awards = rules.party.read(answers, title), {}
        for each in self.campaign.characters.all():
            if rules.includes_absent or each.is_shared or each in present:
                its_own = own_questions(each).read((own or {}).get(each, {}), title)
                steps = close_out_steps(each, party, its_own, is_present=each in present)
                if kept := steps_meant_for(each.sheet, steps, each.ruleset.house):
                    awards[each] = kept
        return close_out(
            campaign=self.campaign,
            gm=self.gm,
            played_on=self.calendar.end_evening(),
            title=title,
            recap=recap,
            gm_notes=notes,
            answers=Answers(party.to_json()),
            present=present,
            awards=awards,
            idempotency_key=uuid4(),
        )

    def catch_up(self, game_session: GameSession, character: Character) -> None:
        rules = self.system.extras.close_out
        steps = rules.steps(
            rules.party.read(game_session.answers, game_session.title),
            rules.character.read({}, game_session.title),
        )
        self.calendar.wait()
        catch_up(
            game_session=game_session,
            gm=self.gm,
            answers=Answers(game_session.answers),
            present=[],
            awards={character: steps},
            idempotency_key=uuid4(),
        )

    def edit_details(self, character: Character, /, **details: object) -> None:
        edits = {name: Edit(name, getattr(character, name), value) for name, value in details.items()}
        edit_details(character=character, actor=self.gm, edits=edits)

    def add_portrait(self, character: Character, colour: str) -> None:
        """Give the character a silhouette as its portrait."""
        image = Image.new("RGB", (256, 256), colour)
        canvas = ImageDraw.Draw(image)
        canvas.ellipse((84, 48, 172, 148), "#26202b")
        canvas.ellipse((36, 156, 220, 340), "#26202b")
        file = BytesIO()
        image.save(file, "PNG")
        edit_details(character=character, actor=self.gm, edits={}, portrait=to_webp(file.getvalue()))

    def ask(self, proposal: Proposal, question: str) -> None:
        self.calendar.wait()
        negotiation.ask(proposal=proposal, gm=self.gm, text=question, revision=proposal.revision)

    def undo(self, entry: Entry, reason: str) -> None:
        self.calendar.wait()
        undo(undos={entry.character: [entry.number]}, author=self.gm, reason=reason, idempotency_key=uuid4())

    def set_mark(self, character: Character, key: str, value: int) -> None:
        change_mark(character=character, actor=self.player_of(character), key=key, to=value)

    def pack(self, character: Character, name: str, count: int = 1, note: str = "") -> None:
        add_gear(character=character, actor=self.player_of(character), name=name, count=count, note=note)

    def stash(self, name: str, count: int = 1, *, rolls: str = "") -> None:
        add_gear(campaign=self.campaign, actor=self.gm, name=name, count=count, rolls_text=rolls)

    def add_clock(self, name: str, filled: int, *, of: int, audience: str = Clock.Audience.SHOWN) -> None:
        clock = add_clock(
            campaign=self.campaign, gm=self.gm, name=name, show=CLOCK, maximum=of, audience=audience
        )
        tick_clock(campaign=self.campaign, actor=self.gm, key=clock.key.hex, change=MarkChange(to=filled))

    def roll_in_play(self, character: Character, stat: str, label: str = "", /, **answers: str | int) -> Roll:
        """Roll with seeded dice, so that the demo is always the same."""
        self.calendar.wait()
        die, options = partial(Random(stat).randint, 1), RollOptions(label=label, answers=answers)
        return roll_stat(
            character=character, actor=self.player_of(character), stat=stat, options=options, die=die
        )

    def take_earnings(self, roll: Roll) -> None:
        """Take what the roll's outcome offers, such as marking a spell's slot."""
        assert roll.character
        take_earnings(character=roll.character, actor=self.player_of(roll.character), roll_id=roll.pk)

    def write_text(self, character: Character, title: str, text: str) -> None:
        edit_texts(character=character, actor=self.player_of(character), edits={title: Edit(title, "", text)})

    def change_house_rules(self, **values: object) -> None:
        self.campaign.refresh_from_db()
        self.calendar.wait()
        house_rules = self.system.read_house_rules(self.campaign.house_rules | values)
        change_house_rules(
            campaign=self.campaign, gm=self.gm, house_rules=house_rules, seen=self.campaign.house_rules_number
        )
        self.campaign.refresh_from_db()
        self.system = self.campaign.system

    def set_goal(self, character: Character, /, **goal: object) -> None:
        character = Character.objects.get(pk=character.pk)
        goal = self.system.require_planner().to_lasting_goal(character.sheet, goal)
        length = steps_left(character, goal)
        set_goal(character=character, actor=self.player_of(character), goal_json=goal, length=length)

    def wish(self, character: Character, kind: str, name: str, value: int = 1) -> None:
        wish = Wish(kind=kind, name=name, value=value)
        pin_wish(character=character, actor=self.player_of(character), wish=wish)

    def comment(self, proposal: Proposal, author: User, text: str) -> None:
        self.calendar.wait()
        negotiation.comment(proposal=proposal, author=author, text=text)

    def counter(self, proposal: Proposal, *steps: Json, message: str) -> None:
        """Make a counter-offer as the GM, picking the steps one by one as in the level-up form."""
        character = Character.objects.get(pk=proposal.character_id)
        drafts.replace_picks(steps=(), character=character, author=self.gm, about=proposal)
        for each in self.system.read_steps(list(steps)):
            drafts.pick(character=character, author=self.gm, steps=[each], about=proposal)
        draft = drafts.draft_of(character, self.gm, about=proposal)
        drafts.save_story(
            character=character,
            author=self.gm,
            story=message,
            story_shown="",
            idempotency_key=draft.idempotency_key,
            about=proposal,
        )
        self.calendar.wait()
        negotiation.send_draft(
            proposal=proposal,
            author=self.gm,
            seen=character.version,
            revision=proposal.revision,
            shown=drafts.ShownDraft(draft.idempotency_key, draft.revision, message),
        )

    def take(self, character: Character, *steps: Json, story: str = "") -> Entry:
        """Submit ungated steps as the character's player."""
        outcome = self._submit(character, steps, story)
        assert isinstance(outcome, Entry), "These steps are gated."
        return outcome

    def propose(self, character: Character, *steps: Json, story: str = "") -> Proposal:
        outcome = self._submit(character, steps, story)
        assert isinstance(outcome, Proposal), "These steps aren't gated."
        return outcome

    def _submit(self, character: Character, steps: Iterable[Json], story: str) -> Entry | Proposal:
        character = Character.objects.get(pk=character.pk)
        self.calendar.wait()
        return submit(
            character=character,
            author=self.player_of(character),
            steps=character.system.read_steps(list(steps)),
            story=story,
            seen=character.version,
            idempotency_key=uuid4(),
        )

    def roll(
        self, character: Character, type_name: str, choices: Json, faces: Json, story: str = ""
    ) -> Entry:
        """Roll with the fixed results in `faces`, by each die's key, so that the demo is always the same."""
        character = Character.objects.get(pk=character.pk)
        step_type = self.system.rules.rolls[type_name]
        house = character.ruleset.house
        results = iter(
            [faces[die.key] for die in step_type.dice_to_roll(choices, character.sheet, house, faces)]
        )
        self.calendar.wait()
        entry = dice.roll(
            character=character,
            author=self.player_of(character),
            step_type=step_type,
            choices=choices,
            story=story,
            seen=character.version,
            idempotency_key=uuid4(),
            die=lambda sides: next(results),
        )
        assert isinstance(entry, Entry), entry
        return entry

    def approve(self, proposal: Proposal) -> Proposal:
        self.calendar.wait()
        return decisions.approve(proposal=proposal, gm=self.gm, revision=proposal.revision)

    def reject(self, proposal: Proposal, reason: str) -> Proposal:
        self.calendar.wait()
        return decisions.reject(proposal=proposal, gm=self.gm, reason=reason, revision=proposal.revision)
