"""Results on a user's own predictions, and the report that each of them is.

commands.py     `run`: files and options in, a result out. The commands and the check page call it
arrays.py       the same way in for the Python functions
loading/        a sheet -> labels, scores and what else is known of each row
threshold/, multiclass/, multilabel/, comparison/, audit/
                a kind of result each: its numbers, and the sections that it supplies
result.py       what every result can do
document/       a report as text, HTML or Markdown
wording.json    every sentence of the reports, in both languages
"""

from bench.predictions.commands import run
from bench.predictions.options import File, Options
from bench.predictions.result import Result

__all__ = ["File", "Options", "Result", "run"]
