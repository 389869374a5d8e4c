"""The two models that read headings: one finds the lines beside a grid, and one spells them."""
