from django.urls import include, path

from campaigns.approvals.views import new_characters, proposals, queue

proposal_patterns = [
    path("", proposals.show, name="proposal"),
    path("approve/", proposals.answer, {"action": "approve"}, name="approve"),
    path("reject/", proposals.answer, {"action": "reject"}, name="reject"),
    path("ask/", proposals.answer, {"action": "ask"}, name="ask"),
    path("claim/", proposals.answer, {"action": "claim"}, name="claim"),
    path("release/", proposals.answer, {"action": "release"}, name="release"),
    path("comment/", proposals.answer, {"action": "comment"}, name="comment"),
    path("accept/", proposals.answer, {"action": "accept"}, name="accept"),
    path("withdraw/", proposals.answer, {"action": "withdraw"}, name="withdraw"),
    path("send-again/", proposals.answer, {"action": "send_again"}, name="send_again"),
    path("pick-again/", proposals.pick_again, name="pick_again"),
]

urlpatterns = [
    path("campaigns/<id:campaign_id>/characters/new/", new_characters.new_character, name="new_character"),
    path(
        "campaigns/<id:campaign_id>/characters/from-paper/",
        new_characters.new_character,
        {"from_paper": True},
        name="paper_character",
    ),
    path(
        "campaigns/<id:campaign_id>/shared-sheets/<kind_key>/new/",
        new_characters.new_character,
        name="new_shared_sheet",
    ),
    path(
        "campaigns/<id:campaign_id>/shared-sheets/<kind_key>/from-paper/",
        new_characters.new_character,
        {"from_paper": True},
        name="paper_shared_sheet",
    ),
    path("characters/<id:character_id>/starting-sheet/", new_characters.edit_start, name="edit_start"),
    path("queue/", queue.queue, name="queue"),
    path("queue/approve/", queue.approve_several, name="approve_several"),
    path("proposals/<id:proposal_id>/", include(proposal_patterns)),
]
