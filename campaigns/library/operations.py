"""A GM's changes to a library. `shared_as` is its kind of shared sheet, or "" for the characters."""

import secrets
from collections.abc import Callable, Collection, Mapping, Sequence

from django.db import transaction
from django.shortcuts import get_object_or_404

from campaigns.campaign.access import lock_as_gm
from campaigns.campaign.former_names import with_former_name
from campaigns.campaign.models import Campaign
from campaigns.common.editing import Edits, apply_edits
from campaigns.common.fingerprints import fingerprint
from campaigns.common.spreadsheets import MAX_FILE_BYTES, TableRow, as_csv_file
from campaigns.common.stale_forms import require_unchanged
from campaigns.library.files import ImportPlan, RowsRefused, as_cells, plan_import
from campaigns.library.loading import library_of, rows_in_play
from campaigns.library.models import LibraryRow, ScopedRow
from campaigns.library.scopes import sheets_of
from campaigns.players.models import User
from rules.engine.library.contents import Library, WriteInPolicy
from rules.engine.library.renaming import with_new_names
from rules.engine.library.rows import MAX_ROWS, RowValues, read_row
from rules.engine.limits import MEGABYTE
from rules.engine.refusals import Malformed, Refusal
from rules.engine.spelling import match_key

BATCH_SIZE = 500
PLAN_CHANGED = "The rows or the library changed after the preview. This is what it would do now."


def plan_fingerprint(plan: ImportPlan) -> str:
    return fingerprint([plan.added, plan.changed])


@transaction.atomic
def add_row(*, campaign: Campaign, gm: User, row: RowValues, shared_as: str = "") -> LibraryRow:
    campaign = _lock_library(campaign, gm, shared_as)
    _require_new_name(library_of(campaign, shared_as), row)
    _check_size(campaign, shared_as, saved=[row])
    stored = campaign.library_rows.create(shared_as=shared_as, **row._asdict())
    _renew_version(campaign)
    return stored


@transaction.atomic
def edit_row(*, row: LibraryRow, gm: User, edits: Edits) -> tuple[RowValues, RowValues]:
    """Save the edited columns, and return the row before and after. Requirements follow a new name."""
    campaign = lock_as_gm(row.campaign_id, gm)
    row = get_object_or_404(campaign.library_rows, pk=row.pk)
    before, library = row.as_row(), library_of(campaign, row.shared_as)
    try:
        edited = before._asdict() | {column: str(edit.after) for column, edit in edits.items()}
        after = read_row(edited, library.catalog)
    except Malformed as malformed:
        raise Refusal(f"Someone else has changed this row too. {malformed}") from None
    if after.key != before.key:
        _require_new_name(library, after)
    apply_edits(row, {column: edit._replace(after=getattr(after, column)) for column, edit in edits.items()})
    if after.key != before.key:
        row.former_names = with_former_name(row.former_names, before.name, after.name)
        row.save(update_fields=["former_names"])
    followers = (
        _follow(campaign, row.shared_as, library, before, after.name) if after.name != before.name else []
    )
    # Its description may have been merged with someone else's.
    after = after._replace(description=row.description)
    _check_size(campaign, row.shared_as, saved=[after, *followers], removed=before)
    _renew_version(campaign)
    return before, after


@transaction.atomic
def delete_row(*, row: LibraryRow, gm: User) -> RowValues:
    """Delete the row, and return its values. If it was secret, remove its name from all requirements."""
    campaign = lock_as_gm(row.campaign_id, gm)
    row = get_object_or_404(campaign.library_rows, pk=row.pk)
    library, deleted = library_of(campaign, row.shared_as), row.as_row()
    row.delete()
    if deleted.is_secret:
        _follow(campaign, row.shared_as, library, deleted, None)
    _renew_version(campaign)
    return deleted


@transaction.atomic
def import_rows(
    *, campaign: Campaign, gm: User, rows: Sequence[TableRow], seen: str | None = None, shared_as: str = ""
) -> ImportPlan:
    """Add and update a table's rows.

    `seen` is the fingerprint of a previewed plan, whose faulty rows the GM saw and so skips. With no preview,
    one faulty row refuses them all.
    """
    campaign = _lock_library(campaign, gm, shared_as)
    plan = plan_import(rows, library_of(campaign, shared_as))
    if seen is not None:
        require_unchanged(seen, plan_fingerprint(plan), PLAN_CHANGED)
    elif plan.faults:
        raise RowsRefused(plan.faults)
    if not plan.rows_to_save:
        return plan
    _check_size(campaign, shared_as, saved=plan.rows_to_save)
    stored = campaign.library_rows.filter(shared_as=shared_as).values_list("pk", "kind", "name")
    ids = {(kind, name): pk for pk, kind, name in stored}
    # An upsert by id is many times quicker than bulk_update.
    LibraryRow.objects.bulk_create(
        [
            LibraryRow(
                pk=ids[before.kind, before.name], campaign=campaign, shared_as=shared_as, **after._asdict()
            )
            for before, after in plan.changed
        ],
        BATCH_SIZE,
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=RowValues._fields,
    )
    LibraryRow.objects.bulk_create(
        [LibraryRow(campaign=campaign, shared_as=shared_as, **row._asdict()) for row in plan.added],
        BATCH_SIZE,
    )
    _renew_version(campaign)
    return plan


@transaction.atomic
def change_write_in_policies(
    *, campaign: Campaign, gm: User, policies: Mapping[str, str], shared_as: str = ""
) -> None:
    """Set the policies of the given kinds, and leave the others unchanged."""
    campaign = _lock_library(campaign, gm, shared_as)
    merged = {**campaign.write_in_policies.get(shared_as, {}), **policies}
    unusual = {kind: each for kind, each in merged.items() if each != WriteInPolicy.USUAL}
    campaign.write_in_policies[shared_as] = unusual
    campaign.save(update_fields=["write_in_policies"])
    _renew_version(campaign)


def write_description(campaign: Campaign, scoped: ScopedRow, description: str) -> None:
    """Give a row its description, and add it if it is new. Call it under the campaign's lock.

    A row that would then say nothing is deleted. Its kind may be one that the game lacks.
    """
    shared_as, row = scoped
    stored = campaign.library_rows.filter(shared_as=shared_as, kind=row.kind, name=row.name)
    described = row._replace(description=description)
    if described == RowValues(row.kind, row.name):
        stored.delete()
    else:
        _check_size(campaign, shared_as, saved=[described])
        if not stored.update(description=description):
            campaign.library_rows.create(shared_as=shared_as, **described._asdict())
    _renew_version(campaign)


def rewrite_library(
    campaign: Campaign, rewrite: Callable[[ScopedRow], ScopedRow], policies: Mapping[str, Mapping[str, str]]
) -> None:
    """Rewrite every row, for a change in the game. Call it under the campaign's lock.

    A renamed row replaces any row that has its new key. Such a row was hidden: the game lacked its kind.
    """
    old_rows = campaign.library_rows.in_bulk()
    stored = {pk: row.as_scoped_row() for pk, row in old_rows.items()}
    changed = {pk: after for pk, before in stored.items() if (after := rewrite(before)) != before}
    keepers = {row.key: pk for pk, row in changed.items()}
    replaced = [pk for pk, row in stored.items() if pk in changed or row.key in keepers]
    # Deleted and added under the same ids, since two rows may swap names.
    campaign.library_rows.filter(pk__in=replaced).delete()
    rows = [
        LibraryRow(
            pk=pk,
            campaign=campaign,
            shared_as=changed[pk].shared_as,
            former_names=with_former_name(old_rows[pk].former_names, old_rows[pk].name, changed[pk].row.name),
            **changed[pk].row._asdict(),
        )
        for pk in keepers.values()
    ]
    LibraryRow.objects.bulk_create(rows, BATCH_SIZE)
    if changed or policies != campaign.write_in_policies:
        campaign.write_in_policies = dict(policies)
        campaign.save(update_fields=["write_in_policies"])
        _renew_version(campaign)


def require_room_for(rows: Collection[ScopedRow]) -> None:
    """Refuse these as all of a campaign's rows if they couldn't be downloaded and imported again."""
    names = [each.shared_as for each in rows if each.shared_as]
    together = ", with those of its shared sheets" if names else ""
    if len(rows) > MAX_ROWS:
        raise Refusal(f"A library holds at most {MAX_ROWS:,} rows{together}.")
    # A game file repeats a shared sheet's name above each of its rows.
    size = len(as_csv_file(as_cells(each.row for each in rows))) + len("".join(names).encode())
    if size > MAX_FILE_BYTES:
        raise Refusal(f"A library holds at most {MAX_FILE_BYTES // MEGABYTE} MB of text{together}.")


def _lock_library(campaign: Campaign, gm: User, shared_as: str) -> Campaign:
    campaign = lock_as_gm(campaign.pk, gm)
    if shared_as not in sheets_of(campaign):
        raise Refusal(f"Someone else has just renamed or removed the shared sheet {shared_as}.")
    return campaign


def _follow(
    campaign: Campaign, shared_as: str, library: Library, old: RowValues, name: str | None
) -> list[RowValues]:
    """Rename `old` in other rows' requirements, or remove it if `name` is None. Return those rows."""

    def new_name(kind: str, each: str) -> str | None:
        return name if (kind, each) == (old.kind, old.name) else each

    kind = library.catalog.by_key.get(old.kind)
    # A requirement on one of the game's own things names the thing itself, so it ignores this row.
    if kind and kind.is_listed(old.name):
        return []
    changed = []
    for stored in campaign.library_rows.filter(shared_as=shared_as).exclude(requires=""):
        row = stored.as_row()
        if old.key[1] in match_key(row.requires) and (after := with_new_names(row, library, new_name)) != row:
            stored.requires = after.requires
            changed.append(stored)
    LibraryRow.objects.bulk_create(
        changed, BATCH_SIZE, update_conflicts=True, unique_fields=["id"], update_fields=["requires"]
    )
    return [each.as_row() for each in changed]


def _require_new_name(library: Library, row: RowValues) -> None:
    if known := library.find(row.key, with_secrets=True):
        raise Refusal(f"The library already has the {library.catalog.by_key[row.kind].label} {known.name}.")


def _check_size(
    campaign: Campaign, shared_as: str, *, saved: Sequence[RowValues], removed: RowValues | None = None
) -> None:
    kept = [each for each in rows_in_play(campaign) if each != (shared_as, removed)]
    rows = {each.key: each for each in (*kept, *(ScopedRow(shared_as, row) for row in saved))}
    require_room_for(rows.values())


def _renew_version(campaign: Campaign) -> None:
    # It is random, so that a version that was rolled back can never be used again.
    campaign.library_version = secrets.token_hex(8)
    campaign.save(update_fields=["library_version"])
    campaign.count_change()
