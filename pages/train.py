from pages.ui import shell, charts, figures as f

space = shell.open_page()
d = space.design()
charts.show(
    f.figure([f.points(d.values[0], d.y, name="a")], f.axis("x"), f.axis("y")), key="c", alt="hi"
)
