"""The exact fit as words, tables and charts. Analyze, Predict and the report share them."""
