"""Stage 2: runs the Python of a lesson, and puts the results into its tree. It writes no markup."""
