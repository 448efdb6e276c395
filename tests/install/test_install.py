"""An installation must work wherever it is put, with no help from the checkout or the build folder."""
import shutil
import unittest

from user import BUILD, ROOT, SIMROB, UserTest


class Install(UserTest):
    def assert_builds_with_pkg_config(self, prefix):
        self.environment["PKG_CONFIG_PATH"] = str(prefix / "lib/pkgconfig")
        shutil.copy(ROOT / "sdk/templates/c/controller.c", self.folder)
        self.call("sh", "-c", "cc -shared -fPIC $(pkg-config --cflags simrob) controller.c -o plain.so")
        self.call(prefix / "bin/simrob", "run", "office", "--controller=plain.so", "--set=task=null", "--duration=2")

    def assert_complete(self, prefix):
        simrob = prefix / "bin/simrob"
        self.assertEqual(self.json(simrob, "run", "parking")["hash"], self.json(SIMROB, "run", "parking")["hash"])
        self.assertEqual(self.call(simrob, "list").stdout, self.call(SIMROB, "list").stdout)
        self.assertEqual((prefix / "share/bash-completion/completions/simrob").read_text(),
                         self.call(SIMROB, "completion", "bash").stdout)
        self.assertTrue((prefix / "share/simrob/firmware/SimRob/examples/Rover/Rover.ino").is_file())
        self.assertTrue((prefix / "share/simrob/schema/scenario.schema.json").is_file())
        self.assertTrue((prefix / "share/simrob/schema/robot.schema.json").read_text()
                        == self.call(simrob, "schema", "robot").stdout, "it needs the examples and the manual")
        self.assertEqual((prefix / "share/doc/simrob/manual/index.html").is_file(), (BUILD / "manual").is_dir())
        for path in prefix.rglob("*"):
            self.assertFalse(path.is_symlink(), path)
            self.assertNotIn(path.name, ("__pycache__", "generator"))
            if path.suffix in (".cmake", ".pc", ".txt", ".json"):
                self.assertNotIn(str(ROOT), path.read_text(), path)

    def test_an_installation_works_after_it_is_moved(self):
        self.call("cmake", "--install", BUILD, "--prefix", self.folder / "first")
        prefix = (self.folder / "first").rename(self.folder / "second")
        self.assert_complete(prefix)
        self.assert_builds_with_pkg_config(prefix)

        prefix = prefix.rename(self.folder / "Ann's ${tools} #2")
        for language in ("c", "python"):
            for command in self.json(prefix / "bin/simrob", "new", language, "--lang", language)["next"]:
                self.call("sh", "-c", command)
        self.assertIn(f"{prefix}/lib/cmake/SimRob", (self.folder / "c/build/CMakeCache.txt").read_text())

    def test_the_build_folder_serves_pkg_config(self):
        self.assert_builds_with_pkg_config(BUILD)

    @unittest.skipUnless(shutil.which("dpkg-shlibdeps"), "needs dpkg-dev")
    def test_the_package_works_when_unpacked(self):
        self.call("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.folder)
        package, = self.folder.glob("simrob_*.deb")
        self.call("dpkg-deb", "--extract", package, "unpacked")
        self.assert_complete(self.folder / "unpacked/usr")

        depends = self.call("dpkg-deb", "--field", package, "Depends").stdout
        self.assertIn("libode", depends)
        has_viewer = (self.folder / "unpacked/usr/lib/simrob/viewer.so").exists()
        for name in ("libogre", "libgl1-mesa-dri", "fonts-dejavu-core"):
            self.assertEqual(name in depends, has_viewer, name)
