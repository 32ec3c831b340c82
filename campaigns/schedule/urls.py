from django.urls import include, path

from campaigns.schedule.views import answers, calendar, plans

campaign_patterns = [
    path("", plans.schedule, name="schedule"),
    path("new/", plans.new_plan, name="new_plan"),
    path("<id:planned_id>/", plans.planned_game_session, name="planned_game_session"),
    path("<id:planned_id>/edit/", plans.edit_plan, name="edit_plan"),
    path("<id:planned_id>/cancel/", plans.cancel_plan, name="cancel_plan"),
    path("<id:planned_id>/arrange/", plans.arrange, name="arrange_planned"),
    path("<id:planned_id>/answer/", answers.answer, name="answer_planned"),
]

urlpatterns = [
    path("campaigns/<id:campaign_id>/schedule/", include(campaign_patterns)),
    path("accounts/calendar/", calendar.calendar, name="calendar"),
    path("accounts/calendar/on/", calendar.switch_on, name="switch_on_calendar"),
    path("accounts/calendar/renew/", calendar.renew, name="renew_calendar"),
    path("accounts/calendar/off/", calendar.switch_off, name="switch_off_calendar"),
    path("calendars/<slug:calendar_token>.ics", calendar.feed, name="calendar_feed"),
]
