"""Game sessions that are still to be played: their dates, who is coming, reminders and calendars."""
