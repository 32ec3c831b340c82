"""Ways to take a sheet away from the site: on paper, in a chat, in a spreadsheet, or by a link."""
