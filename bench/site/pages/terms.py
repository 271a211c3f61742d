"""Which terms a lab's glossary lists."""

import re
from collections.abc import Iterable

from bench.experiments.lab import Lab
from bench.presentation.glossary import GLOSSARY, Term, lab_glossary

LINKED_TERM = re.compile(r"\bglossary(?:/|\.md)#([\w-]+)")


def listed_terms(lab: Lab, pages: Iterable[str]) -> dict[str, Term]:
    """Its own, and those of ours that its pages link to. Our own lab lists them all."""
    linked = GLOSSARY if lab.is_ours else {key for page in pages for key in LINKED_TERM.findall(page)}
    return {key: term for key, term in GLOSSARY.items() if key in linked} | lab_glossary(lab.templates)
