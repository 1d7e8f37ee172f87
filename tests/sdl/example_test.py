"""Runs the SDL example, and looks at its picture. Usage: example_test.py PROGRAM EFFECTS_FOLDER"""
import os
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PROGRAM, EFFECTS = (Path(word).resolve() for word in sys.argv[1:3])
UNDER_XVFB = Path(__file__).resolve().parents[1] / "under-xvfb"
WIDTH, HEIGHT, GROUND = 960, 540, 460


def is_flame(red, green, blue):
    return red > 220 and blue < 0.6 * red and blue <= green


class Example(unittest.TestCase):
    def check_picture(self, driver):
        with tempfile.TemporaryDirectory() as folder:
            picture = Path(folder) / "picture.bmp"
            subprocess.run([UNDER_XVFB, PROGRAM, EFFECTS, picture], check=True, timeout=300,
                           env={**os.environ, "SDL_RENDER_DRIVER": driver, "SDL_VIDEODRIVER": "x11"})
            data = picture.read_bytes()
        (first,) = struct.unpack_from("<I", data, 10)

        def flames(left, top, right, bottom):
            """The share of a rectangle. A BMP file runs from the bottom up, with blue first."""
            starts = [first + 3 * ((HEIGHT - 1 - y) * WIDTH + x)
                      for y in range(top, bottom) for x in range(left, right)]
            return sum(is_flame(*data[start:start + 3][::-1]) for start in starts) / len(starts)

        self.assertGreater(flames(120, GROUND - 70, 160, GROUND - 35), 0.5, "the campfire is neither white nor brown")
        self.assertEqual(flames(100, GROUND + 5, 180, HEIGHT), 0, "and burns upwards")
        self.assertGreater(flames(715, GROUND - 130, 800, GROUND - 20), 0.6, "so does the explosion")
        self.assertEqual(flames(640, GROUND - 68, 706, GROUND - 2), 0, "the crate hides it")
        self.assertGreater(flames(380, GROUND - 100, 404, GROUND - 72), 0.2, "the torch follows the hand")
        self.assertGreater(flames(65, 65, 75, 75), 0.9, "the interface's star doesn't scroll")

    def test_opengl(self):
        self.check_picture("opengl")

    def test_software(self):
        self.check_picture("software")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
