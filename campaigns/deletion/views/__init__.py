"""This app's views. Only URL files import them."""
