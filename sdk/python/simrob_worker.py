"""The host starts this to run a Python controller."""
from simrob._subprocesses import install_controller_finder
from simrob._worker import Worker

if __name__ == "__main__":
    Worker().serve()
else:  # multiprocessing's spawn and forkserver run the main file again in each new process
    install_controller_finder()
