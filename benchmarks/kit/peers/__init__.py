"""The programs that learners.py starts."""
