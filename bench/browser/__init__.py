"""The check page's front to `bench.predictions`, as `bench.cli` is the shell's. It runs in the browser.

session.py   a request from the page -> a reply, keeping the files that were read
form.py      the form's values and the files -> the command and the options that they mean
view.py      a result or a refusal -> the trees that the page draws
"""

from bench.browser.session import Session, start

__all__ = ["Session", "start"]
