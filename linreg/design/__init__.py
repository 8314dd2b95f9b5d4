"""Columns to a design matrix, and coefficients back to the data's own units."""

from linreg.design.build import build_design
from linreg.design.features import Feature, Term
from linreg.design.inputs import Columns
from linreg.design.model import Design

__all__ = ["Columns", "Design", "Feature", "Term", "build_design"]
