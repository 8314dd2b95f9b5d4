"""data"""

from pages.ui import shell

space = shell.open_page()
