"""Finding things on a page, and moving them."""

TUTORIAL = "/?data=step-bonus&alpha=0.0001&iterations=500&w=2&b=1&standardize=0"


def verdict(page, outcome):
    return page.locator(f'[data-outcome="{outcome}"]')


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def box(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


def type_in(page, name, text):
    box(page, name).fill(text)
    box(page, name).press("Enter")


def centre(target):
    area = target.bounding_box()
    return area["x"] + area["width"] / 2, area["y"] + area["height"] / 2


def drag(page, target, right, down):
    x, y = centre(target)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + right, y + down, steps=6)
    page.mouse.up()


def marks(page):
    """Return what each chart's overlay draws."""
    return page.locator(".lr-overlay").evaluate_all("all => all.map(svg => svg.innerHTML)")


def ranges(page, chart):
    plot = page.locator(f'[data-chart="{chart}"] .lr-plotly')
    return plot.evaluate("({layout}) => [layout.xaxis.range, layout.yaxis.range]")
