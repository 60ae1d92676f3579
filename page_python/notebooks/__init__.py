"""What every notebook that a reader downloads needs, whether the builder writes it or the page does."""
