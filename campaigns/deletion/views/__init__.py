"""This app's pages. Only URL files import them."""
