"""Runs the LÖVE example, the manual's code and the module's tests, each in a copy of the example's folder.

Usage: love_test.py GAME_FOLDER. With MOTES_PICTURES set to a folder, the example's picture is saved there.
"""
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
GAME = Path(sys.argv[1]).resolve()


class Love(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.game = shutil.copytree(GAME, self.folder / "game")
        (self.game / "main.lua").rename(self.game / "example.lua")
        shutil.copy(HERE / "harness.lua", self.game)

    def use(self, test):
        shutil.copy(HERE / test, self.game / "main.lua")

    def run_love(self, source):
        done = subprocess.run([HERE.parent / "under-xvfb", "love", source], capture_output=True, text=True,
                              timeout=300, cwd="/",
                              env={**os.environ, "XDG_DATA_HOME": str(self.folder), "SDL_VIDEODRIVER": "x11"})
        self.assertEqual((done.returncode, done.stdout), (0, "passed\n"), done.stderr)

    def test_example(self):
        self.use("example_test.lua")
        self.run_love(self.game)

    def test_module(self):
        self.use("module_test.lua")
        self.run_love(self.game)

    def test_manual_in_a_packed_game(self):
        code = re.findall(r"```lua\n(.*?)```", (HERE.parents[1] / "docs/love.md").read_text(), re.DOTALL)
        (self.game / "manual.lua").write_text(code[0])
        self.use("manual_test.lua")
        shutil.move(next(self.game.glob("motes/motes_c_full.*")), self.folder)
        packed = Path(shutil.make_archive(self.folder / "packed", "zip", self.game))
        self.run_love(packed.rename(packed.with_suffix(".love")))


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
