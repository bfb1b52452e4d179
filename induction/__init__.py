"""Find the words of an unsegmented phonemic corpus, and their meanings. Needs no site or database."""
