"""What every layer uses: the options, the templates, and how names, paths and text are spelled."""
