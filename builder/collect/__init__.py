"""Stage 3: walks a tree for its headings, links, questions, search text and the files to publish."""
