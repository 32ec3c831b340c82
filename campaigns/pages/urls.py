from django.urls import include, path

from campaigns.pages.views import (
    credits,
    events,
    home,
    house_rules,
    journal,
    library,
    links,
    party,
    past,
    recollections,
    screen,
    search,
    settings,
    sheet,
    start,
)

campaign_patterns = [
    path("", party.party, name="campaign"),
    path("journal/", journal.journal, name="journal"),
    path("journal/<int:number>/", journal.game_session, name="game_session"),
    path("journal/<int:number>/account/", recollections.write, name="write_recollection"),
    path("journal/accounts/<id:recollection_id>/remove/", recollections.remove, name="remove_recollection"),
    path("journal/<int:number>/edit/", past.edit_game_session, name="edit_game_session"),
    path("journal/earlier/", past.add_game_session, name="add_earlier_game_session"),
    path("link/", links.follow_link, name="follow_link"),
    path("search/", search.search, name="search"),
    path("past/", past.past, name="past"),
    path("rules/", house_rules.house_rules, name="house_rules"),
    path("credits/", credits.game_credits, name="credits"),
    path("settings/", settings.settings, name="settings"),
    path("screen/", screen.screen, name="screen"),
    path("screen/<id:planned_id>/", screen.screen, name="table_screen"),
    path("screen/confirm/<id:proposal_id>/", screen.confirm, name="confirm_earned"),
    path("library/", library.library, name="library"),
    path("library/new/", library.new_row, name="new_library_row"),
    path("library/<id:row_id>/", library.edit_row, name="edit_library_row"),
    path("library/<id:row_id>/delete/", library.delete_row, name="delete_library_row"),
    path("library/write-ins/", library.write_in_policies, name="write_in_policies"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("accounts/", home.account, name="account"),
    path("campaigns/new/", start.start, name="start_campaign"),
    path("campaigns/<id:campaign_id>/", include(campaign_patterns)),
    path("characters/<id:character_id>/", sheet.sheet, name="character"),
    path("events/", events.events, name="events"),
]
