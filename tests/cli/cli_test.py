"""Runs the `motes` command, which the environment variable MOTES names, as a user would."""
import json
import os
import resource
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path
from unittest import mock

import jsonschema

ROOT = Path(__file__).resolve().parents[2]
VERSION_ONE = ROOT / "tests/runtime/model/version-1.json"


def effect(top=None, **emitter):
    return {"motes": 1, **(top or {}), "emitters": [{"name": "a", **emitter}]}


STREAM = effect({"seed": 5}, spawners=[{"type": "rate", "rate": 100}], initial={"speed": 2, "spread": 30})


def fill_the_disk():
    """A limit on the size of files fails a write part of the way through, as a full disk does."""
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50))


class Case(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, content, name="effect.json"):
        path = self.folder / name
        path.write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")
        return path

    def motes(self, *words, status=0, says="", first=None):
        """Checks the exit status and standard error, and returns standard output."""
        environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
        done = subprocess.run([os.environ["MOTES"], *map(str, words)], capture_output=True, encoding="utf-8",
                              env=environment, preexec_fn=first)
        self.assertEqual(done.returncode, status, done.stderr)
        if says:
            self.assertIn(says, done.stderr)
        else:
            self.assertEqual(done.stderr, "")
        return done.stdout

    def simulate(self, content, *flags):
        return json.loads(self.motes("simulate", self.write(content), "--json", *flags))


class Usage(Case):
    def test_help_lists_commands_and_options(self):
        self.assertIn("simulate", self.motes("--help"))
        self.assertIn("--deltas A,B,...", self.motes("simulate", "--help"))
        self.assertRegex(self.motes("--version"), r"^motes \d+\.\d+\.\d+\n$")

    def test_slips_get_a_suggestion(self):
        self.motes(status=2, says="Usage")
        self.motes("chek", status=2, says='did you mean "check"?')
        self.motes("check", "--strcit", "x", status=2, says='did you mean "--strict"?')
        self.motes("check", status=2, says="name an effect file")
        self.motes("schema", "x", status=2, says='unexpected argument "x"')

    def test_numbers_are_read_strictly(self):
        path = self.write(STREAM)
        for text in ("", "1s", "1,5", "-1", "nan", "inf", "1e999", "0x10"):
            self.motes("simulate", path, "--time", text, status=2, says="--time takes")
        for option, text in (("--seed", "1.5"), ("--fps", "0"), ("--move", "1,2"), ("--threads", "-1"),
                             ("--simd", "x")):
            self.motes("simulate", path, "--time", 1, option, text, status=2, says=f"{option} takes")
        self.motes("simulate", path, status=2, says="--time is required")
        self.motes("simulate", path, "--time", 1, "--deltas", 1, status=2, says="can't be used with")


class Check(Case):
    def test_reports_every_file(self):
        bad, good = self.write(effect(capacity=-1), "bad.json"), self.write(STREAM, "花火 é.json")
        printed = self.motes("check", bad, good, status=1, says="bad.json: error: /emitters/0/capacity")
        self.assertEqual(printed, f"{bad}: failed\n{good}: ok\n")
        self.motes("check", self.folder / "absent.json", status=1, says="absent.json")

    def test_says_what_a_target_loses(self):
        hazy = self.write(effect(spawners=[{"type": "rate"}], renderers=[{"type": "sprite", "blend": "distort"}]))
        self.motes("check", "--strict", "--target", "gl", hazy)
        self.motes("check", "--strict", "--target", "triangles", hazy, status=1,
                   says="/emitters/0/renderers/0/blend: as triangles, distortion isn't drawn")
        self.motes("check", "--strict", "--target", "triangles", ROOT / "effects/pickup-2d.json")
        self.motes("check", "--target", "triangle", hazy, status=2, says="triangles")

    def test_a_warning_fails_only_when_strict(self):
        path = self.write(effect(capacty=1))
        self.assertEqual(self.motes("check", path, says="warning"), f"{path}: passed with 1 warning\n")
        self.motes("check", "--strict", path, status=1, says="warning")

    def test_covers_assets_and_formulas(self):
        self.motes("check", self.write(effect(renderers=[{"type": "sprite", "texture": "gone.png"}])), status=1,
                   says="gone.png")
        self.motes("check", self.write(effect(initial={"size": {"expr": "2 * lif"}})), status=1, says="column 5")

    def test_a_shapes_missing_image_is_told_once(self):
        path = self.write(effect(shape={"type": "image", "image": "gone.png"}))
        done = subprocess.run([os.environ["MOTES"], "check", path], capture_output=True, encoding="utf-8")
        self.assertEqual(done.stderr, f"{path}: error: /emitters/0/shape/image: {self.folder}/gone.png: no such file\n")

    def test_plays_the_effect_and_compiles_its_shaders(self):
        stream = {"spawners": [{"type": "rate", "rate": 100}]}
        force = {"type": "force", "acceleration": {"expr": "position / length(position)"}}
        self.motes("check", self.write(effect(**stream, modules=[force])), status=1,
                   says="error: /emitters/0/modules/0/acceleration: a result that isn't finite")
        self.motes("check", "--strict", self.write(effect(**stream, capacity=7)), status=1, says="its capacity of 7")
        self.motes("check", self.write(effect(renderers=[{"type": "sprite", "shader": "color = vec4(1"}])), status=1,
                   says="error: /emitters/0/renderers/0/shader")

    def test_says_when_there_is_no_opengl_for_a_shader(self):
        with mock.patch.dict(os.environ, __EGL_VENDOR_LIBRARY_FILENAMES=str(self.folder / "absent.json")):
            self.motes("check", "--strict", self.write(STREAM))
            self.motes("check", self.write(effect(renderers=[{"type": "sprite", "shader": "color.r = 1.0;"}])),
                       says="not checked, nor any after it: there is no OpenGL here")

    def test_the_budget_holds_the_peak_and_not_the_end(self):
        path = self.write(effect(spawners=[{"type": "burst", "count": 40, "cycles": 2, "interval": 0.5}]))
        self.assertIn("a peak of 80 particles, at 0.5 s", self.motes("check", path, "--max-particles", 80))
        self.motes("check", path, "--max-particles", 79, status=1, says="over the budget of 79")
        self.motes("check", path, "--max-particles", 79, "--time", 0.4)


class Simulate(Case):
    def test_prints_the_particles(self):
        thrown = effect(spawners=[{"type": "burst", "count": 1}], modules=[{"type": "gravity"}],
                        initial={"lifetime": 3, "velocity": [1, 0, 0], "color": [2, 1, 0]})
        (emitter,) = self.simulate(thrown, "--time", 1, "--particles")["emitters"]
        self.assertEqual((emitter["name"], emitter["alive"], emitter["spawned"], emitter["dropped"]), ("a", 1, 1, 0))
        (particle,) = emitter["particles"]
        for got, wanted in zip(particle["position"], [1, -4.9, 0], strict=True):
            self.assertAlmostEqual(got, wanted, 3)
        self.assertEqual(particle["color"], [2, 1, 0, 1])
        self.assertIn("a: 1 alive", self.motes("simulate", self.write(thrown), "--time", 0))

    def test_only_the_seed_changes_the_hash(self):
        wanted = self.simulate(STREAM, "--time", 2.1)["hash"]
        for flags in (["--fps", 144], ["--fps", 0.3], ["--seek", "5,0.5"], ["--threads", 3], ["--simd", "none"],
                      ["--seed", 5], ["--backend", "cpu"]):
            self.assertEqual(self.simulate(STREAM, "--time", 2.1, *flags)["hash"], wanted, flags)
        self.assertEqual(self.simulate(STREAM, "--deltas", "0.7,0,0.7,0.7")["hash"], wanted)
        self.assertNotEqual(self.simulate(STREAM, "--time", 2.1, "--seed", 6)["hash"], wanted)

    def test_moves_the_instance(self):
        late = effect(spawners=[{"type": "burst", "count": 1, "time": 0.5}])
        state = self.simulate(late, "--time", 1, "--fps", 3, "--move", "-4,0,0", "--particles")
        self.assertAlmostEqual(state["emitters"][0]["particles"][0]["position"][0], -2, 4)
        self.assertEqual(self.simulate(late, "--time", 1, "--fps", 3, "--move", "-4,0,0", "--particles",
                                       "--seek", "5,0.7"), state)

    def test_sets_parameters(self):
        parameters = {"power": {"type": "float"}, "wind": {"type": "vec3"}, "tint": {"type": "color"}}
        tinted = effect({"parameters": parameters}, spawners=[{"type": "burst", "count": 1}],
                        initial={"size": {"param": "power"}, "velocity": {"param": "wind"}, "color": {"param": "tint"}})
        flags = "--time 0 --particles --param power=3 --param wind=1,2,3 --param tint=#00ff00".split()
        (particle,) = self.simulate(tinted, *flags)["emitters"][0]["particles"]
        self.assertEqual((particle["size"], particle["velocity"], particle["color"]), (3, [1, 2, 3], [0, 1, 0, 1]))
        path = self.write(tinted)
        self.motes("simulate", path, "--time", 0, "--param", "powr=1", status=2, says='did you mean "power"?')
        self.motes("simulate", path, "--time", 0, "--param", "wind=1", status=2, says="three numbers")


class Bench(Case):
    def test_plays_every_instance(self):
        path = self.write(effect(spawners=[{"type": "burst", "count": 7}], renderers=[{"type": "sprite"}]))
        result = json.loads(self.motes("bench", path, "--warmup", 0.1, "--time", 0.1, "--instances", 3, "--json"))
        self.assertEqual(sorted(result), ["alive", "drawMs", "updateMs"])
        self.assertEqual(result["alive"], 21)


class Format(Case):
    def test_checks_and_writes(self):
        path = self.write(STREAM)
        canonical = self.motes("format", path)
        self.assertEqual(json.loads(canonical), STREAM)
        self.motes("format", "--check", path, status=1, says="not in canonical form")
        self.motes("format", "--write", path)
        self.assertEqual(path.read_text(), canonical)
        self.motes("format", "--check", path, VERSION_ONE)
        self.assertEqual(list(self.folder.iterdir()), [path])

    def test_loses_nothing_unasked(self):
        for text, cause in (("// Mine.\n" + json.dumps(STREAM), "--drop-comments"), ('{"motes": 2}', "newer")):
            path = self.write(text)
            self.motes("format", "--write", path, status=1, says=cause)
            self.assertEqual(path.read_text(), text)
        path = self.write("// Mine.\n" + json.dumps(STREAM))
        self.motes("format", "--write", "--drop-comments", path)
        self.assertEqual(json.loads(path.read_text()), STREAM)

    def test_a_full_disk_leaves_the_file_whole(self):
        path = self.write(STREAM)
        self.motes("format", "--write", path, status=1, says="File too large", first=fill_the_disk)
        self.assertEqual(path.read_text(), json.dumps(STREAM))


class Generated(Case):
    def test_the_schema_tells_good_from_bad(self):
        schema = json.loads(self.motes("schema"))
        jsonschema.Draft202012Validator.check_schema(schema)
        validator = jsonschema.Draft202012Validator(schema)
        for path in (VERSION_ONE, *ROOT.glob("effects/*.json")):
            validator.validate(json.loads(path.read_text(encoding="utf-8")))
        for bad in (effect(modules=[{"type": "gravty"}]), effect(capacity="many"), effect(space="inner"),
                    effect(shape={"type": "sphere", "radius": {"min": -1, "max": 1}}), effect(duration={"expr": "1"}),
                    effect(initial={"velocity": [1, 2]}), effect(initial={"color": "red"}), effect(events=[{}]),
                    effect(initial={"size": {"gradient": [[0, 1]]}}), {"emitters": []}):
            self.assertFalse(validator.is_valid(bad), bad)

    def test_the_docs_are_current(self):
        for command, name in (("reference", "reference.md"), ("schema", "effect.schema.json")):
            is_current = self.motes(command) == (ROOT / "docs" / name).read_text(encoding="utf-8")
            self.assertTrue(is_current, f"docs/{name} is out of date: `./run docs` writes it again")

    def test_version_one_still_plays(self):
        self.motes("check", "--strict", VERSION_ONE)
        rocket, stars = json.loads(self.motes("simulate", VERSION_ONE, "--time", 2, "--json"))["emitters"]
        self.assertGreater(rocket["alive"], 0)
        self.assertGreater(stars["alive"], 0)


class Import(Case):
    PEX = """<particleEmitterConfig><texture name="gone.png"/><maxParticles value="1"/><particleLifeSpan value="2"/>
        <speed value="100"/><angle value="90"/></particleEmitterConfig>"""

    def test_it_prints_what_it_wrote_and_obeys_its_options(self):
        out = self.folder / "out.json"
        printed = self.motes("import", self.write(self.PEX, "a.pex"), "-o", out, "--scale", 0.03, "--flip-y",
                             says='a.pex: warning: the texture "gone.png" has a built-in stand-in')
        self.assertEqual(printed, f"{out}\n")
        state = json.loads(self.motes("simulate", out, "--time", 1, "--json", "--particles"))
        self.assertAlmostEqual(state["emitters"][0]["particles"][0]["position"][1], 3, 3)

    def test_a_failure_writes_nothing(self):
        source = self.write(self.PEX[:70], "cut.pex")
        self.motes("import", source, "-o", self.folder / "out.json", status=1, says="cut.pex:1: error: the file is cut")
        self.motes("import", source, status=2, says="--output")
        self.motes("import", source, "-o", self.folder / "out.json", "--scale", 0, status=2, says="--scale")
        self.motes("import", self.write(self.PEX, source.name), "-o", self.folder / "out.json", status=1,
                   says="File too large", first=fill_the_disk)
        self.assertEqual(list(self.folder.iterdir()), [source])


if __name__ == "__main__":
    unittest.main()
