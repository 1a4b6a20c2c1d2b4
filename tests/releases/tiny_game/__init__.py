"""Two games written against release 8a8dba4, as an outsider would. If one fails, mend the site."""
