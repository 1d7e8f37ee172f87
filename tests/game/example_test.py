"""Runs the 3D example, and looks at its picture. Usage: example_test.py PROGRAM"""
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PROGRAM = Path(sys.argv[1]).resolve()
WIDTH, HEIGHT = 1280, 720


def play(*words, folder):
    return subprocess.run(["xvfb-run", "-a", "-s", f"-screen 0 {WIDTH}x{HEIGHT}x24", PROGRAM, *words], cwd=folder,
                          capture_output=True, text=True, timeout=300)


class Example(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def test_picture(self):
        done = play("--picture", "range.ppm", folder=self.folder)
        self.assertEqual((done.returncode, done.stdout, done.stderr), (0, "Score 2\n", ""))
        pixels = (self.folder / "range.ppm").read_bytes()[-3 * WIDTH * HEIGHT:]

        def share(is_wanted, left, top, right, bottom):
            starts = [3 * (y * WIDTH + x) for y in range(top, bottom) for x in range(left, right)]
            return sum(is_wanted(*pixels[start:start + 3]) for start in starts) / len(starts)

        #CHECKS

    def test_missing_effect(self):
        done = play("absent.json", "--picture", "range.ppm", folder=self.folder)
        self.assertEqual(done.returncode, 1)
        self.assertIn("absent.json", done.stdout + done.stderr)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
