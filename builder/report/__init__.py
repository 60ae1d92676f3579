"""`foghill report`: the disk's side of a class report. page_python/report/ makes the report itself."""
