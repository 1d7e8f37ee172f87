"""What `motes share` puts in a page, and what it refuses. The player is a stand-in here; tests/web opens real pages."""
import base64
import json
import os
import re
import unittest
from unittest import mock

from cli_test import Case, effect

PLAYER = "<title>{{title}}</title><script>{{effects}}</script><!-- {{stamp}} -->"
PIXEL = bytes([0, 0, 2] + [0] * 9 + [1, 0, 1, 0, 32, 8] + [255] * 4)  # A TGA file.


def puff(*renderers):
    return effect(spawners=[{"type": "burst", "count": 1}], renderers=list(renderers) or [{"type": "sprite"}])


class Share(Case):
    def setUp(self):
        super().setUp()
        self.page, self.player, self.home = self.folder / "page.html", self.folder / "player.html", self.folder / "home"
        self.player.write_text(PLAYER)
        self.home.mkdir()
        self.enterContext(mock.patch.dict(os.environ, MOTES_PLAYER=str(self.player)))

    def share(self, content, *flags, **wanted):
        (self.home / "puff.json").write_text(json.dumps(content))
        self.motes("share", self.home / "puff.json", "-o", self.page, *flags, **wanted)

    def shared(self):
        return json.loads(re.search("<script>(.*)</script>", self.page.read_text(), re.DOTALL)[1])["effects"]

    def files(self):
        return {path: base64.b64decode(text) for path, text in self.shared()[0]["files"]}

    def test_text_stays_text(self):
        name = "</script></title><!-- {{effects}} & é"
        self.share(puff() | {"name": name})
        self.assertEqual(self.page.read_text().count("<"), PLAYER.count("<"))
        self.assertEqual(self.shared()[0]["title"], name)
        self.assertAlmostEqual(self.shared()[0]["duration"], 1, delta=0.02)
        self.assertNotIn(str(self.folder), self.page.read_text())

    def test_a_missing_player_is_explained(self):
        self.player.unlink()
        self.share(puff(), status=1, says="./run web")
        self.assertFalse(self.page.exists())

    def test_files_from_outside_need_leave(self):
        (self.folder / "dot.tga").write_bytes(PIXEL)
        content = puff({"type": "sprite", "texture": "../dot.tga"})
        self.share(content, status=1, says="--outside-files")
        self.assertFalse(self.page.exists())
        self.share(content, "--outside-files")
        self.assertEqual(self.files()["assets/dot.tga"], PIXEL)

    def test_what_is_no_asset_stays_out(self):
        (self.home / "notes.txt").write_text("private")
        self.share(puff({"type": "sprite", "texture": "notes.txt"}), status=1, says="notes.txt")
        self.share(puff({"type": "sprite", "texture": "notes.txt", "enabled": False}))
        self.assertEqual(list(self.files()), ["puff.json"])

    def test_it_replaces_only_its_own_pages(self):
        self.share(puff())
        self.share(puff())
        self.page.write_text("mine")
        self.share(puff(), status=1, says="--force")
        self.assertEqual(self.page.read_text(), "mine")
        self.share(puff(), "--force")

    def test_a_folder_makes_a_gallery_unless_one_is_bad(self):
        for name in "ba":
            (self.home / f"{name}.json").write_text(json.dumps(puff()))
        self.motes("share", self.home, "-o", self.page)
        self.assertEqual([each["title"] for each in self.shared()], ["a", "b"])
        (self.home / "c.json").write_text("{")
        self.motes("share", self.home, "-o", self.page, status=1, says="c.json")


if __name__ == "__main__":
    unittest.main()
