"""What a player is offered and told: the level-up form's pages and pickers, and the API's offers."""
