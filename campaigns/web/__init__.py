"""What every app's views share: screening a request, and answering with a fragment or a file."""
