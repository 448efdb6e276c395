"""Sphinx's settings for the manual's site. build.py prepares its sources."""
project = "SimRob manual"
author = "The SimRob authors"
language = "en"

extensions = ["myst_parser"]
myst_heading_anchors = 6  # as a Git host makes them
myst_enable_extensions = ["html_image"]
highlight_language = "text"
smartquotes = False  # it would turn the dashes of --seed into one
suppress_warnings = ["misc.highlighting_failure"]  # an example may be a fragment

html_theme = "sphinx_rtd_theme"  # Debian's furo loads its script as a module, which browsers refuse for file://
html_theme_options = {"navigation_depth": 2}
html_title = "SimRob manual"
html_static_path = ["static"]
html_css_files = ["manual.css"]
html_copy_source = False
html_use_index = False
html_show_copyright = False
html_show_search_summary = False  # it would fetch each page, which browsers refuse for file://
