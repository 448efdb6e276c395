"""Users' text stays text in every page and drawing."""
import json
import xml.etree.ElementTree as ElementTree
from html.parser import HTMLParser
from urllib.parse import unquote

from test_batch import BatchTest
from test_optimize import DISC, RING

NAME = "<u>&lt;\"'{{title}}%41#"


class PageText(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts, self.images = set(), [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        if tag == "img":
            self.images.append(dict(attributes))

    def handle_data(self, data):
        self.texts.append(data)


class Pages(BatchTest):
    def page(self, name):
        page = PageText(self.read(name))
        self.assertNotIn("u", page.tags)
        return page

    def assert_drawn(self, drawing, text):
        self.assertIn(text, list(ElementTree.fromstring(drawing).itertext()))

    def test_a_batch(self):
        self.write(NAME + ".yaml", self.read("road.yaml"))
        self.simrob("batch", NAME + ".yaml", "--seeds", "1..8", "--sweep", "noise=0,1", "--sweep",
                    f"robots.0.name={json.dumps(NAME)},{'é' * 30}", "--out", "a.db", "--report", "a.html")
        texts = self.page("a.html").texts
        self.assertIn(NAME, texts)
        self.assertIn(NAME + " - SimRob", texts)
        self.assertIn("…" + "é" * 9, texts, "an axis's label is cut between letters")

    def test_a_study_and_its_layouts(self):
        self.write("disc.yaml", DISC.replace("old", json.dumps(NAME)))
        page = self.page(self.json("optimize", self.write(NAME + ".yaml", RING))["report"])
        self.assertIn(NAME, page.texts)
        self.assertEqual(page.images[0]["alt"], "The coverage of given")
        address = page.images[0]["src"].partition("#")[0]
        self.assert_drawn(unquote(address.partition(",")[2]), "1 " + NAME)

    def test_a_training(self):
        self.write("<u>&lt;.yaml", "extends: parking\nduration: 1")
        self.simrob("train", "--scenario", "<u>&lt;.yaml", "--episodes", "1", "--rounds", "1", "--steps", "1", "--out",
                    "a.weights")
        command = json.loads(self.read("a.weights"))["command"]
        self.assertIn("<u>&lt;", command)
        self.assertIn(command, self.page("a.weights.html").texts)

    def test_a_census(self):
        scenario = {"profiles": [{"name": NAME}], "people": [{"profile": NAME, "at": [0, 0]}], "duration": 2}
        self.simrob("run", self.write("a.yaml", json.dumps(scenario)), "--census-plot", "a.svg")
        self.assert_drawn(self.read("a.svg"), NAME)

    def test_coverage(self):
        drawing = self.simrob("coverage", self.write(NAME + ".yaml", DISC), "--out", "-").stdout
        self.assert_drawn(drawing, f"Sensor coverage of {NAME}.yaml")
