"""A campaign's pages about people, places and quests, their versions, and where a [[link]] leads."""
