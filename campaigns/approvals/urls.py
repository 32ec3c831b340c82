from django.urls import include, path

from campaigns.approvals.views import proposals, queue

of_a_proposal = [
    path("", proposals.show, name="proposal"),
    path("approve/", queue.approve, name="approve"),
    path("reject/", queue.reject, name="reject"),
    path("withdraw/", proposals.withdraw, name="withdraw"),
    path("send-again/", proposals.send_again, name="send_again"),
    path("pick-again/", proposals.pick_again, name="pick_again"),
]

urlpatterns = [
    path("queue/", queue.queue, name="queue"),
    path("proposals/<int:proposal_id>/", include(of_a_proposal)),
]
