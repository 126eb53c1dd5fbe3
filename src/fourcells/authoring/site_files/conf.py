extensions = ["myst_nb"]
nb_execution_mode = "off"
nb_merge_streams = True
html_theme = "furo"
html_copy_source = html_show_sphinx = html_use_index = False
html_theme_options: dict[str, list[str]] = {"top_of_page_buttons": []}
html_static_path = ["_static"]
templates_path = ["_templates"]
html_css_files = ["reading.css"]
html_js_files = ["practice.js", "reading.js"]
html_sidebars = {
    "**": [
        f"sidebar/{part}.html"
        for part in ("scroll-start", "brand", "search", "navigation", "reading", "scroll-end")
    ]
}
pygments_style = "a11y-high-contrast-light"
pygments_dark_style = "a11y-high-contrast-dark"
