from bench.own.findings import Findings


class OurFindings(Findings):
    """The templates' `r`. Add tables, figures and claims here, as "Adding a study" in the manual shows."""
