"""Files whose fit is known."""

from playwright.sync_api import expect


def upload_line(page, target, slope, rows=20):
    """Upload results.csv with target = slope × hours + 7, and wait for that answer on Train."""
    lines = (f"{row % 1000},{slope * (row % 1000) + 7}\n" for row in range(rows))
    contents = f"hours,{target}\n{''.join(lines)}".encode()
    expect(page.locator("[data-outcome]")).to_be_visible()
    file = {"name": "results.csv", "mimeType": "text/csv", "buffer": contents}
    page.set_input_files("input[type=file]", file)
    expect(page.locator("[data-outcome]")).to_contain_text(f"{target} = {slope:.2f} × hours")
