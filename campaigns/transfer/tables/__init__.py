"""The one importer for tables: a library's, a log's and a class's."""
