"""Getting the course to learners: their copy, launch links, a static site, Gradescope."""
