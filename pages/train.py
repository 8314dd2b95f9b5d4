"""Train: what do these settings do?"""

from pages.ui import player, shell

space = shell.open_page()
player.show(space)
