"""Filling in the page's forms on a `Phone`."""


def submit(one, typed):
    """Fills in the open form by its labels, and goes on to the preview."""
    for label, text in typed.items():
        if isinstance(text, list):
            one.sheet.locator(f'label:has(> span:text-is("{label}")) select').select_option(label=text)
        else:
            one.field(label).fill(text)
    one.tap("Next")


def main_button(one, label):
    """A button of the screen itself, and not of a sheet above it."""
    return one.main.locator("button").get_by_text(label, exact=True).first


def save(one, label, typed):
    """A button, its form and Confirm. A choice is given in a list."""
    main_button(one, label).tap()
    submit(one, typed)
    one.confirm()
