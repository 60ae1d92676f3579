"""LaTeX as people type it for MathJax, turned into MathML."""
