title: How Models Learn
tagline: From one straight line to a language model that you build yourself.
summary: >-
  Short lessons on how machine learning works, with figures you can drag and real Python you can change.
  Train a network to read your handwriting, and then a small language model to write.
  Bring the algebra you learned at school and some basic Python. There is nothing to install.
licence: CC BY 4.0
offline_download: true
scorm_download: true
