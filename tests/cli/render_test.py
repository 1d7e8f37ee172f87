"""`motes render`, with no display."""
import struct
import unittest
import zlib

from cli_test import Case, effect


def square(**renderer):
    return effect(spawners=[{"type": "burst", "count": 1}], initial={"size": 1, "color": "#ff8000"},
                  renderers=[{"type": "sprite", "texture": "builtin:square", **renderer}])


def read_png(path):
    """Rows of (red, green, blue)."""
    data = path.read_bytes()
    width, height = struct.unpack(">II", data[16:24])
    packed, at = b"", 8
    while at < len(data):
        length, kind = struct.unpack_from(">I4s", data, at)
        packed += data[at + 8:at + 8 + length] if kind == b"IDAT" else b""
        at += length + 12
    raw, stride = zlib.decompress(packed), 3 * width
    rows = [bytearray(stride)]
    for start in range(0, height * (stride + 1), stride + 1):
        row, above = bytearray(raw[start + 1:start + 1 + stride]), rows[-1]
        for i in range(stride):
            left, up, corner = (row[i - 3], above[i], above[i - 3]) if i >= 3 else (0, above[i], 0)
            nearest = min((left, up, corner), key=lambda guess: abs(left + up - corner - guess))
            row[i] = (row[i] + (0, left, up, (left + up) // 2, nearest)[raw[start]]) % 256
        rows.append(row)
    return [list(zip(row[::3], row[1::3], row[2::3])) for row in rows[1:]]


class Render(Case):
    def render(self, content, *flags, says=""):
        self.motes("render", self.write(content), "-o", self.folder / "out.png", "--size", "40x30", *flags, says=says)
        return read_png(self.folder / "out.png")

    def test_plain_keeps_the_colours_and_the_camera(self):
        rows = self.render(square(), "--time", 0, "--plain", "--background", "#102030", "--camera", "0,-1,5",
                           "--look-at", "0,-1,0")
        self.assertEqual((len(rows[0]), len(rows)), (40, 30))
        self.assertEqual((rows[7][20], rows[22][20]), ((255, 128, 0), (16, 32, 48)))
        # The square is 7.24 pixels wide, so antialiasing covers its first and last pixel in part.
        self.assertEqual([x for x, pixel in enumerate(rows[7]) if pixel != (16, 32, 48)], list(range(16, 24)))
        self.assertEqual(rows[7][17:23], [(255, 128, 0)] * 6)

    def test_an_effect_chooses_how_it_blends(self):
        def middle(layers, background="#000000", **top):
            emitters = [{"name": str(i), "spawners": [{"type": "burst", "count": 1}],
                         "initial": {"size": 1, "color": color},
                         "renderers": [{"type": "sprite", "texture": "builtin:square", "blend": blend, "layer": i}]}
                        for i, (color, blend) in enumerate(layers)]
            return self.render({"motes": 1, **top, "emitters": emitters}, "--time", 0, "--plain", "--background",
                               background)[15][20]

        veil = [([1, 1, 1, 0.6], "alpha")]
        self.assertEqual(middle(veil), (203, 203, 203))
        self.assertEqual(middle(veil, blending="gamma"), (153, 153, 153))
        self.assertEqual(middle([("#402000", "additive")], "#102030", blending="gamma"), (0x50, 0x40, 0x30))
        smoke_over_glare = [("#ffffff", "additive"), ("#ffffff", "additive"), ([0, 0, 0, 0.6], "alpha")]
        self.assertEqual(middle(smoke_over_glare, blending="gamma"), (102, 102, 102))

    def test_a_contact_sheet_frames_the_effect_at_each_time(self):
        rows = self.render(square(), "--time", "0,0.5,2", "--columns", 2, "--plain")
        self.assertEqual((len(rows[0]), len(rows)), (80, 60))
        self.assertEqual([rows[15][20], rows[15][60], rows[45][20]], [(255, 128, 0), (255, 128, 0), (0, 0, 0)])
        self.assertGreater(rows[15][:40].count((255, 128, 0)), 20)

    def test_a_missing_texture_is_a_warning_and_a_placeholder(self):
        rows = self.render(square(texture="gone.png"), "--time", 0, "--plain", says="gone.png")
        self.assertGreater(len(set(rows[12][12:28])), 1)

    def test_a_late_moment_and_a_far_sky(self):
        sky = effect(spawners=[{"type": "rate", "rate": 1000}], position=[0, 0, -20000],
                     initial={"size": 5000, "color": "#ff8000", "lifetime": 0.1},
                     renderers=[{"type": "sprite", "texture": "builtin:square"}])
        rows = self.render(sky, "--time", 900000, "--plain", "--camera", "0,0,5", "--look-at", "0,0,0")
        self.assertEqual((rows[15][20], rows[0][0]), ((255, 128, 0), (0, 0, 0)))

    def test_refusals(self):
        path, out = self.write(square()), self.folder / "out.png"
        self.motes("render", path, "--time", 0, "-o", out, "--size", "40", status=2, says="--size")
        self.motes("render", path, "--time", "2,1", "-o", out, status=2, says="rising")
        self.motes("render", path, "--time", 0, "-o", out, "--camera", "1,1,1", "--look-at", "1,1,1", status=2,
                   says="--camera")
        self.motes("render", path, "--time", 0, "-o", out, "--size", "8x8", "--backdrop", "skyy", status=1, says="skyy")
        self.assertFalse(out.exists())
        self.motes("render", path, "--time", 0, "-o", f"{self.folder}/./{path.name}", status=2, says="ends in .png")
        self.motes("check", path)
        self.motes("render", path, "--time", 0, "--size", "8x8", "-o", self.folder / "no/out.png", status=1,
                   says="can't be written")


if __name__ == "__main__":
    unittest.main()
