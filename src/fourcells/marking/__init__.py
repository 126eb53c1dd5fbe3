"""The marking page: its queue, its server, and its shares for assistants."""
