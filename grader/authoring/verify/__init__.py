"""`mldrills verify`: testing a course's checks, mistakes, problems and translations."""
