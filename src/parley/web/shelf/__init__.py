"""The shelf: the campaigns in one folder, their backups, and the page that lists them."""
