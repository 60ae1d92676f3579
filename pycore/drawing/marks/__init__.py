"""One file for each kind of mark. Each public function becomes a method of `Plot`.

A mark checks its arguments at once, so that a mistake is reported at the author's line, and adds a
`draw` function for later. `draw` should close over plain data only, which is compared from picture to picture
to decide whether it needs to run again. A mark that calls an author's formula is `Sampled`.
"""
