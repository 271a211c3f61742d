"""Results on a user's own predictions, and the report that each of them is.

commands.py     `run`: files and options in, a result out. The commands and the check page call it
functions.py    the same for the Python functions, whose arrays `arrays.py` makes into a sheet
loading/        a sheet -> labels, scores and what else is known of each row
threshold/, multiclass/, multilabel/, comparison/, audit/
                a kind of result each: `findings` are its numbers, `report` its words, `result` its way in
result.py       what every result can do
document/       a report as text, HTML or Markdown
wording.json    every sentence of the reports and of the check page's replies, in both languages
"""

from bench.predictions.commands import run
from bench.predictions.options import File, Options
from bench.predictions.result import Result

__all__ = ["File", "Options", "Result", "run"]
