"""The host starts this to run a Python controller."""
from simrob._worker import Worker

if __name__ == "__main__":
    Worker().serve()
