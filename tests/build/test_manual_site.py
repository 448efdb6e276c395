"""The steps before and after Sphinx that make the manual's site. `./dev manual` runs Sphinx itself."""
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tools/manual"))
from offline import find_errors  # noqa: E402
from sources import Sources, navigation  # noqa: E402


class ManualSite(unittest.TestCase):
    def folder_with(self, files):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        for name, text in files.items():
            Path(scratch.name, name).parent.mkdir(parents=True, exist_ok=True)
            Path(scratch.name, name).write_text(text)
        return Path(scratch.name)

    def prepare(self, files):
        checkout = self.folder_with({"docs/README.md": "# Index\n## All\n- [A](a.md)\n"} | files)
        sources = Sources(checkout, checkout / "out")
        sources.write()
        return checkout / "out", sources.errors

    def test_the_navigation_follows_the_lists_of_the_index(self):
        index = ("See [C](c.md).\n## One\n1. [A](a.md): not [C](c.md)\n2. [B](b.md)\n"
                 "## Reference\n### Two\n- [A](a.md)\n- [C](c.md)\n- [Changes](../CHANGELOG.md)\n")
        self.assertEqual(navigation(index), {"One": ["a", "b"], "Two": ["c"]})

    def test_files_outside_docs_become_pages_with_their_pictures(self):
        code = "`f[0](x)`\n```c\ng[1](y)\n```\n"
        out, errors = self.prepare({"docs/a.md": "[`lab`](../lab/README.md#marks) [h](../c.h) [i](README.md)\n" + code,
                                    "lab/README.md": "![](p.jpg) [back](../docs/a.md)", "lab/p.jpg": "JPEG",
                                    "c.h": "int x;"})
        self.assertEqual(errors, [])
        self.assertEqual((out / "a.md").read_text(),
                         "[`lab`](files/lab/README.md#marks) [h](files/c.h.md) [i](index.md)\n" + code)
        self.assertIn("![](p.jpg) [back](../../a.md)", (out / "files/lab/README.md").read_text())
        self.assertEqual((out / "files/lab/p.jpg").read_text(), "JPEG")
        self.assertIn("```c\nint x;\n```", (out / "files/c.h.md").read_text())

    def test_a_broken_link_a_solution_and_an_unlisted_page_are_errors(self):
        out, errors = self.prepare({"docs/a.md": "# A\n[x](gone.md)\n[y](../assignments/solutions/s.py)",
                                    "docs/b.md": "# B", "assignments/solutions/s.py": ""})
        self.assertRegex("\n".join(errors), r"^docs/a.md:2: .*gone.md.*\ndocs/a.md:3: .*solution.*\n.*README.*b.md.*$")
        self.assertEqual(list(out.rglob("s.py*")), [])

    def test_a_site_may_link_to_another_host_but_not_load_from_it(self):
        good = '<a href="https://example.org"></a><a href="b.html#here"></a><link href="s.css?v=1">'
        files = {"a.html": good, "b.html": '<p id="here">', "s.css": "p {background: url('data:image/png,x')}"}
        self.assertEqual(find_errors(self.folder_with(files)), [])
        for name, text in [("a.html", '<script src="https://example.org/x.js"></script>'),
                           ("a.html", '<link rel="stylesheet" href="//example.org/x.css">'),
                           ("a.html", '<a href="b.html#gone"></a>'), ("a.html", '<img src="gone.png">'),
                           ("s.css", "@font-face {src: url(https://example.org/f.woff)}"),
                           ("s.css", '@import "https://example.org/x.css";')]:
            self.assertEqual(len(find_errors(self.folder_with(files | {name: text}))), 1, text)
