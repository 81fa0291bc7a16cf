"""How each LMS names the files in its download, and so whose each file is."""
