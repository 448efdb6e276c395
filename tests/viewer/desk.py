"""Sits at SimRob's window as a user would: it looks at screenshots, and works the mouse and the keys."""
import os
import queue
import subprocess
import threading
import time
from pathlib import Path

from PIL import Image

SIMROB = str(Path(os.environ["SIMROB_BUILD_DIR"]) / "bin/simrob")
PATIENCE = 60  # s
SCENE = (0, 44, 970, 672)  # clear of the panels, in a window of 1280 x 720


def wait_for(look, what):
    """The first of `look()`'s answers that is true."""
    deadline = time.monotonic() + PATIENCE
    while not (answer := look()):
        if time.monotonic() > deadline:
            raise AssertionError(f"waited in vain for {what}")
        time.sleep(0.05)
    return answer


class Desk:
    def __init__(self, test, folder, *arguments):
        self.folder = Path(folder)
        self.time = None  # of the last frame
        self.frames = queue.Queue()
        self.messages = []
        own = {"SIMROB_LOG_FRAMES": "1", "HOME": str(folder), "XDG_STATE_HOME": str(self.folder / ".state")}
        self.program = subprocess.Popen([SIMROB, *arguments], cwd=folder, text=True, stdout=subprocess.PIPE,
                                        stderr=subprocess.PIPE, env=os.environ | own)
        self.listener = threading.Thread(target=self.listen)
        self.listener.start()
        test.addCleanup(self.close)
        self.frames.get(timeout=PATIENCE)
        self.do("mousemove", 900, 100)
        self.press("g")  # the legend's colours would be taken for the scene's

    def listen(self):
        for line in self.program.stderr:
            if line.startswith("frame:"):
                self.time = float(line.split()[2])
                self.frames.put(line)
            else:
                self.messages.append(line)

    def close(self):
        self.program.kill()
        self.listener.join()
        self.program.__exit__(None, None, None)

    def do(self, *words):
        """Gives xdotool a command, and the window the frames that it needs to take that in."""
        subprocess.run(["xdotool", *map(str, words)], check=True, timeout=PATIENCE)
        while not self.frames.empty():
            self.frames.get()
        for _ in range(3):
            self.frames.get(timeout=PATIENCE)

    def press(self, *keys):
        for key in keys:
            self.do("key", key)

    def click(self, x, y):
        self.do("mousemove", x, y)
        self.do("click", 1)

    def drag(self, start, right, down):
        x, y = start
        self.do("mousemove", x, y, "mousedown", 1)
        self.do("mousemove", x + right // 2, y + down // 2)
        self.do("mousemove", x + right, y + down, "mouseup", 1)

    def await_window(self, title):
        """After a click that opens another."""
        subprocess.run(["xdotool", "search", "--sync", "--onlyvisible", "--name", title], check=True, timeout=PATIENCE,
                       capture_output=True)
        self.do("mousemove", 901, 101)

    def quit(self, *words):
        """By the last thing that is done. Gives what the program printed."""
        subprocess.run(["xdotool", *map(str, words)], check=True, timeout=PATIENCE)
        self.program.wait(timeout=PATIENCE)
        return self.program.stdout.read()

    def look(self):
        file = self.folder / "screenshot_1.png"
        self.press("p")
        wait_for(file.exists, "a screenshot")
        with Image.open(file) as image:
            picture = image.convert("RGB")
        file.unlink()
        return picture

    def find(self, has_colour):
        """The box around the scene's pixels of some colour: left, top, right and bottom. None if there are none."""
        scene = self.look().crop(SCENE)
        mask = Image.new("1", scene.size)
        mask.putdata([has_colour(*pixel) for pixel in scene.getdata()])
        box = mask.getbbox()
        return box and (box[0], box[1] + SCENE[1], box[2], box[3] + SCENE[1])

    def find_still(self, has_colour):
        """The same, once the camera has come to rest."""
        boxes = [None]
        return wait_for(lambda: boxes.append(self.find(has_colour)) or boxes[-1] == boxes[-2] and boxes[-1], "rest")


def middle(box):
    return (box[0] + box[2]) // 2, (box[1] + box[3]) // 2
