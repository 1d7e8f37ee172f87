"""What `motes render`, `bake` and `import` replace, and what they leave alone. tests/files covers the rule itself."""
import json
import os
import shutil
import unittest

from cli_test import Case, effect

PEX = """<particleEmitterConfig><maxParticles value="11"/><particleLifeSpan value="2"/><startParticleSize value="10"/>
<texture name="dot.png"/><startColor red="1" green="1" blue="1" alpha="1"/>
<blendFuncSource value="770"/><blendFuncDestination value="1"/></particleEmitterConfig>"""
QUICK = ("--size", "8x8", "--camera", "0,0,5", "--look-at", "0,0,0", "--plain")


def puff(*renderers):
    return effect(spawners=[{"type": "burst", "count": 1}], renderers=list(renderers) or [{"type": "sprite"}])


class Outputs(Case):
    def render(self, output, *flags, **wanted):
        self.motes("render", self.folder / "effect.json", "--time", 0, "--size", "8x8", "-o", self.folder / output,
                   *(flags or ["--plain"]), **wanted)

    def bake(self, output, *flags, **wanted):
        self.motes("bake", self.folder / "effect.json", *QUICK, "--background", "#000000", "--frames", 2, "-o",
                   self.folder / output, *flags, **wanted)

    def contents(self):
        return {path: path.is_file() and path.read_bytes() for path in self.folder.rglob("*")}

    def refuse(self, write, *words, status=1, says):
        before = self.contents()
        write(*words, status=status, says=says)
        self.assertEqual(self.contents(), before)

    def setUp(self):
        super().setUp()
        self.write(puff())

    def test_a_render_replaces_only_a_render(self):
        self.render("shot.png")
        self.render("shot.png")
        self.refuse(self.bake, "shot.png", says="no mark of an earlier bake")
        photo = self.write("the only copy", "photo.png")
        self.refuse(self.render, "photo.png", says="add --force")
        self.render("photo.png", "--force", "--plain")
        self.assertEqual(photo.read_bytes(), (self.folder / "shot.png").read_bytes())

    def test_no_input_is_replaced_even_by_force(self):
        self.render("skin.png")
        for name in ("unused.png", "backdrop.png"):
            shutil.copy(self.folder / "skin.png", self.folder / name)
        self.write("newmtl stone\nmap_Kd skin.png\n", "rock.mtl")
        self.write("mtllib rock.mtl\nusemtl stone\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n", "rock.obj")
        self.write(puff({"type": "mesh", "mesh": "rock.obj"},
                        {"type": "sprite", "texture": "unused.png", "enabled": False}))
        os.link(self.folder / "effect.json", self.folder / "effect.png")
        for name in ("skin.png", "unused.png", "effect.png"):
            self.refuse(self.render, name, "--force", says="made from it")
            self.refuse(self.bake, name, "--force", says="made from it")
        self.refuse(self.render, "backdrop.png", "--backdrop", self.folder / "backdrop.png", says="made from it")

    def test_a_pipe_is_refused_without_being_opened(self):
        for name in ("pipe.png", "a.flipbook.json", "f1.png", "pipe.json", "frames"):
            os.mkfifo(self.folder / name)
        self.refuse(self.render, "pipe.png", "--force", says="pipe.png: error: it is a pipe")
        self.refuse(self.bake, "a.png", "--flipbook", says="a.flipbook.json: error: it is a pipe")
        self.refuse(self.bake, "f#.png", says="f1.png: error: it is a pipe")
        self.refuse(self.bake, "frames", says="is not a folder")
        self.refuse(self.motes, "import", self.write(PEX, "a.pex"), "-o", self.folder / "pipe.json",
                    says="it is a pipe")

    def test_each_kind_of_bake_replaces_its_own_until_that_is_changed(self):
        for output in ["a.webp", "a.gif", "a#.png"] + ["a.mp4"] * bool(shutil.which("ffmpeg")):
            self.bake(output)
            self.bake(output)
            with open(self.folder / output.replace("#", "1"), "r+b") as file:
                file.seek(40)
                file.write(b"edit")
            self.refuse(self.bake, output, says="changed since the bake")

    def test_a_sheets_side_files_are_kept_once_edited(self):
        self.bake("a.png", "--flipbook")
        self.bake("a.png", "--flipbook")
        flipbook = self.folder / "a.flipbook.json"
        flipbook.write_text(flipbook.read_text().replace('"count": 1', '"count": 2'))
        self.refuse(self.bake, "a.png", "--flipbook", says="a.flipbook.json: error: it has been changed")
        self.bake("a.png")

        self.write(puff(), "b.json")
        self.write(puff(), "b.atlas.json")
        self.refuse(self.bake, "b.png", says="b.atlas.json")
        self.write({"frames": {}, "meta": {"app": "another packer"}}, "c.json")
        self.refuse(self.bake, "c.png", says="c.json")

    def test_an_import_replaces_only_an_import_that_nobody_has_edited(self):
        self.render("dot.png")
        source, fire = self.write(PEX, "fire.pex"), self.folder / "fire.json"
        self.motes("import", source, "-o", fire)
        self.motes("format", "--write", fire)
        self.motes("import", source, "-o", fire, "--scale", 0.1)
        self.motes("check", "--strict", fire)
        self.write({**json.loads(fire.read_text()), "seed": 4}, "fire.json")
        self.refuse(self.motes, "import", source, "-o", fire, says="changed since the import")
        self.refuse(self.motes, "import", source, "-o", self.folder / "effect.json", says="add --force")
        self.motes("import", source, "-o", fire, "--force")
        self.assertNotIn("seed", json.loads(fire.read_text()))

    def test_a_folder_imports_all_that_it_can_and_sums_up(self):
        (self.folder / "in/deep").mkdir(parents=True)
        self.write(PEX, "in/deep/fire.pex")
        self.write("<EffekseerProject><Root><Children><Node/></Children></Root></EffekseerProject>", "in/hit.efkproj")
        self.write("notes", "in/readme.txt")
        source, out = self.folder / "in", self.folder / "out"
        written = self.motes("import", source, "-o", out, says="Imported 2 of 2: 1 whole, 1 with warnings, 0 failed.")
        self.assertEqual(written.split(), [str(out / "deep/fire.json"), str(out / "hit.json")])
        (self.folder / "in/bad").mkdir()
        self.write("EFKE", "in/bad/cut.efkefc")
        self.motes("import", source, "-o", out, status=1, says=f"[3/3] {source / 'hit.efkproj'}")
        self.motes("import", source, "-o", out, status=1, says=f"Failed: {source / 'bad/cut.efkefc'}")
        self.assertFalse((out / "bad").exists())
        self.motes("import", out, "-o", source, status=1, says="holds no effect")

    def test_a_name_must_have_the_extension_of_what_is_written(self):
        for name in ("a.jpg", "a.json", "a"):
            self.refuse(self.render, name, status=2, says="ends in .png")
        self.refuse(self.motes, "import", self.write(PEX, "a.pex"), "-o", self.folder / "a.png", status=2, says=".json")
        self.render("A.PNG")


if __name__ == "__main__":
    unittest.main()
