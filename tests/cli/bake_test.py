"""`motes bake`, with no display. tests/bake checks the pixels."""
import json
import os
import shutil
import signal
import struct
import subprocess
import unittest
from unittest import mock

from cli_test import Case, effect

PUFF = effect({"parameters": {"life": {"type": "float", "default": 1}}}, spawners=[{"type": "burst", "count": 1}],
              initial={"size": 1, "color": "#ff8000", "lifetime": {"param": "life"}},
              renderers=[{"type": "sprite", "texture": "builtin:square"}])
VIEW = ("--camera", "0,1,5", "--look-at", "0,1,0", "--ortho", 4, "--plain")


def png_size(path):
    return struct.unpack(">II", path.read_bytes()[16:24])


class Bake(Case):
    def bake(self, output, *flags, status=0, says=""):
        done = subprocess.run(self.command(output, *flags), capture_output=True, encoding="utf-8")
        self.assertEqual(done.returncode, status, done.stderr)
        self.assertIn(says, done.stderr)
        return done.stdout.splitlines()

    def command(self, output, *flags):
        return [os.environ["MOTES"], "bake", self.write(PUFF), "-o", f"{self.folder}/{output}", *map(str, flags)]

    def names(self):
        return sorted(path.name for path in self.folder.iterdir())

    def test_a_sheet_has_a_texture_packer_atlas(self):
        written = self.bake("puff é.png", *VIEW, "--size", "24x16", "--fps", 10, "--columns", 2, "--param", "life=0.5")
        self.assertEqual(written, [str(self.folder / name) for name in ("puff é.png", "puff é.json")])
        self.assertEqual(png_size(self.folder / "puff é.png"), (48, 48))
        atlas = json.loads((self.folder / "puff é.json").read_text(encoding="utf-8"))
        self.assertEqual(atlas["animations"]["puff é"], list(atlas["frames"]))
        self.assertEqual(len(atlas["frames"]), 5)
        self.assertEqual(atlas["frames"]["puff é_0003.png"], {
            "frame": {"x": 24, "y": 16, "w": 24, "h": 16}, "rotated": False, "trimmed": False,
            "spriteSourceSize": {"x": 0, "y": 0, "w": 24, "h": 16}, "sourceSize": {"w": 24, "h": 16},
            "pivot": {"x": 0.5, "y": 0.75}, "duration": 100})
        wanted = {"image": "puff é.png", "size": {"w": 48, "h": 48}, "frameRate": 10, "premultipliedAlpha": False,
                  "blending": "gamma", "pixelsPerMetre": 4}
        self.assertEqual({key: atlas["meta"][key] for key in wanted}, wanted)

    def test_a_flipbook_passes_the_check(self):
        self.bake("sheet.png", "--size", 16, "--frames", 3, "--loop", "--flipbook")
        self.motes("check", "--strict", self.folder / "sheet.flipbook.json")
        self.motes("format", "--check", self.folder / "sheet.flipbook.json")

    def test_a_sequence_goes_in_a_folder_or_follows_a_pattern(self):
        self.bake("frames/", *VIEW, "--size", 8, "--frames", 2)
        self.assertEqual(sorted(os.listdir(self.folder / "frames")), ["effect_0000.png", "effect_0001.png"])
        self.bake("#1 take ##.png", *VIEW, "--size", 8, "--frames", 2)
        self.assertEqual(self.names(), ["#1 take 00.png", "#1 take 01.png", "effect.json", "frames"])
        self.bake("frames", *VIEW, "--size", 8, "--frames", 1, says="effect_0001.png on are left")

    @unittest.skipUnless(shutil.which("ffmpeg"), "ffmpeg is not installed")
    def test_an_mp4_keeps_its_colours(self):
        self.bake("a.mp4", *VIEW, "--size", "64x32", "--frames", 4, "--background", "#203040")
        raw = subprocess.run(["ffmpeg", "-v", "error", "-i", self.folder / "a.mp4", "-f", "rawvideo",
                              "-pix_fmt", "rgb24", "-"], capture_output=True, check=True).stdout
        self.assertEqual(len(raw), 4 * 64 * 32 * 3)
        for x, y, wanted in ((32, 24, (255, 128, 0)), (2, 2, (32, 48, 64))):
            for got, want in zip(raw[3 * (64 * y + x):], wanted):
                self.assertAlmostEqual(got, want, delta=8)

    def test_a_missing_or_failing_ffmpeg_is_named(self):
        tools = self.folder / "tools"
        tools.mkdir()
        with mock.patch.dict(os.environ, PATH=str(tools)):
            self.bake("a.mp4", status=1, says="needs ffmpeg")
            (tools / "ffmpeg").write_text("#!/bin/sh\necho Unknown encoder >&2\nexit 1\n")
            (tools / "ffmpeg").chmod(0o755)
            self.bake("a.mp4", *VIEW, "--size", 256, "--frames", 3, status=1, says="Unknown encoder")
        self.assertEqual(self.names(), ["effect.json", "tools"])

    def test_ctrl_c_leaves_nothing(self):
        for output in ["a.png"] + ["a.mp4"] * bool(shutil.which("ffmpeg")):
            command = self.command(output, *VIEW, "--frames", 10000, "--fps", 30, "--size", 128, "--supersample", 8)
            with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8", start_new_session=True,
                                  preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as running:
                self.assertRegex(next(line for line in running.stderr if line.startswith("Frame ")), r"\d+ of 10000")
                os.killpg(running.pid, signal.SIGINT)
                self.assertIn("cancelled", running.stderr.read())
            self.assertEqual(running.returncode, -signal.SIGINT)
            self.assertEqual(self.names(), ["effect.json"])

    def test_refusals(self):
        self.bake("a.jpg", status=2, says=".webp")
        self.bake("a.png", "--from", 2, "--to", 1, status=2, says="end after")
        self.bake("a.png", "--to", 1, "--fps", 5, "--frames", 9, status=2, says="at most two")
        self.bake("a.png", "--size", "8x8x8", status=2, says="--size")
        self.bake("a.png", "--size", 4096, "--supersample", 3, status=2, says="8192")
        self.bake("a.gif", "--alpha", "premultiplied", status=2, says="only PNG")
        self.bake("a.png", "--alpha", "premultiplied", "--flipbook", status=2, says="straight alpha")
        self.bake("a.mp4", "--size", "15x16", status=2, says="even")
        self.bake("a.png", "--param", "lif=1", status=2, says='did you mean "life"?')
        self.bake("a.png", "--to", 1000, status=1, says="30000 frames")
        self.bake("a.png", *VIEW, "--size", 4096, status=1, says="16384")
        self.bake("no/a.png", status=1, says="folder doesn't exist")
        (self.folder / "taken.gif").mkdir()
        self.bake("taken.gif", *VIEW, status=1, says="it is a folder, not a file")
        self.assertEqual(self.names(), ["effect.json", "taken.gif"])


if __name__ == "__main__":
    unittest.main()
