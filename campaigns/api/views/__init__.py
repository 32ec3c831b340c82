"""This app's endpoints and pages. Only URL files import them."""
