"""Runs the 3D example, and looks at its picture. Usage: example_test.py PROGRAM"""
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PROGRAM = Path(sys.argv[1]).resolve()
UNDER_XVFB = Path(__file__).resolve().parents[1] / "under-xvfb"
WIDTH, HEIGHT = 1280, 720


def is_flame(red, green, blue):
    return red > 180 and blue < 0.8 * red and blue <= green


def is_ice(red, green, blue):
    return blue > 170 and red < 0.85 * blue


def play(*words, folder):
    return subprocess.run([UNDER_XVFB, PROGRAM, *words], cwd=folder, capture_output=True, text=True, timeout=300)


class Example(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def test_picture(self):
        done = play("--picture", "range.ppm", folder=self.folder)
        self.assertEqual((done.returncode, done.stdout, done.stderr), (0, "Score 1\n", ""))
        pixels = (self.folder / "range.ppm").read_bytes()[-3 * WIDTH * HEIGHT:]

        def share(is_wanted, left, top, right, bottom):
            starts = [3 * (y * WIDTH + x) for y in range(top, bottom) for x in range(left, right)]
            return sum(is_wanted(*pixels[start:start + 3]) for start in starts) / len(starts)

        self.assertGreater(share(is_flame, 610, 295, 670, 345), 0.5, "a bolt bursts in the air")
        self.assertGreater(share(is_ice, 690, 425, 750, 470), 0.5, "the ice lance has struck the floor")
        self.assertGreater(share(is_flame, 830, 305, 910, 340), 0.1, "the fire lance nears the target")
        self.assertGreater(share(is_ice, 380, 440, 490, 495), 0.2, "a bolt's trail leads from the gun")
        self.assertEqual(share(is_ice, 565, 500, 800, HEIGHT), 0, "and doesn't reach behind it")
        self.assertGreater(share(is_flame, 120, 295, 131, 320), 0.1, "the torch burns")
        self.assertEqual(share(lambda red, green, blue: red > 2 * green, 885, 360, 950, 420), 1, "the target is red")

    def test_missing_effect(self):
        done = play("absent.json", "--picture", "range.ppm", folder=self.folder)
        self.assertEqual(done.returncode, 1, done.stderr)
        self.assertIn("absent.json", done.stdout + done.stderr)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
