"""The Django project. Each app builds only on those before it in docs/architecture.md."""
