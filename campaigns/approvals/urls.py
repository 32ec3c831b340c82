from django.urls import include, path

from campaigns.approvals.views import proposals, queue

of_a_proposal = [
    path("", proposals.show, name="proposal"),
    path("approve/", proposals.approve, name="approve"),
    path("reject/", proposals.reject, name="reject"),
    path("ask/", proposals.ask, name="ask"),
    path("comment/", proposals.comment, name="comment"),
    path("accept/", proposals.accept, name="accept"),
    path("withdraw/", proposals.withdraw, name="withdraw"),
    path("send-again/", proposals.send_again, name="send_again"),
    path("pick-again/", proposals.pick_again, name="pick_again"),
]

urlpatterns = [
    path("queue/", queue.queue, name="queue"),
    path("queue/approve/", queue.approve_several, name="approve_several"),
    path("proposals/<id:proposal_id>/", include(of_a_proposal)),
]
