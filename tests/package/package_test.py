"""Uses Motes from outside its checkout: installed, and fetched with git. MOTES_BUILD names a finished build."""
import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["MOTES_BUILD"])


class Package(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve()

    def call(self, *words):
        # With these, ccache knows the files again in the next run's folder.
        environment = {**os.environ, "CCACHE_BASEDIR": str(self.folder), "CCACHE_NOHASHDIR": "1"}
        environment = {name: value for name, value in environment.items() if not name.startswith("GIT_")}
        done = subprocess.run(list(map(str, words)), cwd=self.folder, env=environment, capture_output=True, text=True,
                              timeout=1800)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def check_game(self, effect, *options):
        """Builds the game, which must count as many particles as the command does."""
        shutil.copytree(ROOT / "tests/package/game", self.folder / "game")
        launcher = ["-DCMAKE_CXX_COMPILER_LAUNCHER=ccache"] if shutil.which("ccache") else []
        self.call("cmake", "-S", "game", "-B", "out", "-DCMAKE_DISABLE_FIND_PACKAGE_Qt6=ON", *launcher, *options)
        self.call("cmake", "--build", "out", "--parallel", os.cpu_count())
        state = json.loads(self.call(BUILD / "bin/motes", "simulate", effect, "--time", 3, "--json"))
        alive = sum(emitter["alive"] for emitter in state["emitters"])
        self.assertGreater(alive, 0)
        self.assertEqual(int(self.call("out/game", effect)), alive)

    def test_installed(self):
        # A package must work wherever it is unpacked.
        self.call("cmake", "--install", BUILD, "--prefix", "first")
        prefix = (self.folder / "first").rename(self.folder / "moved")
        share = prefix / "share/motes"
        self.call(prefix / "bin/motes", "check", "--strict", *share.glob("effects/*.json"))
        self.assertEqual(json.loads((share / "effect.schema.json").read_text())["title"], "Motes effect")
        self.assertIn("Niels Lohmann", (prefix / "share/doc/motes/licenses/nlohmann-json3-dev.txt").read_text())
        self.assertIn("Exec=motes-editor", (prefix / "share/applications/motes-editor.desktop").read_text())
        self.assertIn("Usage", self.call(ROOT / "tests/under-xvfb", prefix / "bin/motes-editor", "--help"))
        self.check_game(share / "effects/fireworks.json", f"-DCMAKE_PREFIX_PATH={prefix}")

        shutil.copytree(share / "examples/game", self.folder / "range")
        self.call("cmake", "-S", "range", "-B", "range/out", f"-DCMAKE_PREFIX_PATH={prefix}")
        self.call("cmake", "--build", "range/out", "--parallel", os.cpu_count())
        self.call(sys.executable, ROOT / "tests/game/example_test.py", "range/out/motes-game")

        shutil.copytree(share / "examples/sdl", self.folder / "sdl")
        self.call("cmake", "-S", "sdl", "-B", "sdl/out", f"-DCMAKE_PREFIX_PATH={prefix}")
        self.call("cmake", "--build", "sdl/out")
        self.call(sys.executable, ROOT / "tests/sdl/example_test.py", "sdl/out/motes-sdl-game", share / "effects")

        shutil.copytree(share / "examples/c", self.folder / "c")
        self.call("cmake", "-S", "c", "-B", "c/out", f"-DCMAKE_PREFIX_PATH={prefix}")
        self.call("cmake", "--build", "c/out")
        self.assertRegex(self.call("c/out/motes-c-example", share / "effects/fireworks.json"),
                         r"3 s: [1-9]\d* particles")
        shutil.copytree(ROOT / "tests/c", self.folder / "c_tests")
        shutil.copy(ROOT / "tests/package/drawing_in_c.cmake", self.folder / "c_tests/CMakeLists.txt")
        self.call("cmake", "-S", "c_tests", "-B", "c_tests/out", f"-DCMAKE_PREFIX_PATH={prefix}")
        self.call("cmake", "--build", "c_tests/out")
        self.call("c_tests/out/drawing")

        self.call(sys.executable, ROOT / "tests/love/love_test.py", next(prefix.glob("lib*/**/motes/love")))

    def test_fetched(self):
        # A repository of the files as they are now, committed or not.
        repository = self.folder / "motes"
        for name in ("runtime", "shaders", "editor"):
            shutil.copytree(ROOT / name, repository / name)
        shutil.copy(ROOT / "CMakeLists.txt", repository)
        git = ["git", "-C", repository, "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
        self.call(*git, "init", "--initial-branch=main")
        self.call(*git, "add", ".")
        self.call(*git, "commit", "--no-gpg-sign", "--no-verify", "--message=Motes")
        self.check_game(ROOT / "effects/fireworks.json", f"-DMOTES_URL={repository.as_uri()}")


if __name__ == "__main__":
    unittest.main()
