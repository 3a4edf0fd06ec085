"""Everything that imports SQLAlchemy.

Each query is a plain function of a connection, run through `Database.read` or `Database.write`.
"""
