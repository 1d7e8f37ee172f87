"""Holds the C API to the C++ one, to its libraries and to its layout. Usage: interface_test.py CC CORE FULL"""
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

COMPILER, CORE, FULL = sys.argv[1:4]
HERE = Path(__file__).resolve().parent
INCLUDE = HERE.parents[1] / "runtime/include"
C_HEADERS = sorted(INCLUDE.glob("motes/motes_c*.h"))
CORE_HEADERS = [INCLUDE / f"motes/motes_c{part}.h"
                for part in ("", "_types", "_assets", "_draw", "_grid", "_supplied")]
# Conveniences for C++ libraries, and the operators of Expr, which module_test.c goes through.
UNMIRRORED_HEADERS = {"sdl.h", "glm.h", "expr.h"}
# C++ functions that have another form in C.
OTHER_FORMS = {
    "setParameter": "motes_set_float", "readFile": "motes_file_append_from_disk", "loadImage": "motes_image_load",
    "isOrthographic": "projection", "hasReversedDepth": "depth_range", "isOn": "MotesGlFog", "programId": "program",
    "details": "details", "ribbonPoints": "ribbon_points", "sprites": "sprites", "lights": "lights",
    "batches": "batches", "meshes": "meshes", "builtinMeshes": "motes_builtin_mesh",
    "linkedFiles": "motes_effect_linked_file",
}


def code_of(headers):
    return "".join(re.sub(r"//.*", "", header.read_text()) for header in headers)


def declared_in(headers):
    return set(re.findall(r"MOTES_API [^;(#]*\b(motes_\w+)\(", code_of(headers)))


def output_of(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def words_of(name):
    return {word.lower().removesuffix("s") for word in re.findall(r"[A-Z]?[a-z0-9]+", name)}


def cpp_functions():
    """The public ones: those at the left margin, and those indented once before any `private:`."""
    for header in sorted(INCLUDE.glob("motes/*.h")):
        if header not in C_HEADERS and header.name not in UNMIRRORED_HEADERS:
            code = re.sub(r" private:\n.*?\n};", "", code_of([header]), flags=re.DOTALL)
            names = re.findall(r"^(?:  )?(?!return|using|template)[\w\[][^\n(={]*[\w>&*] ([a-z]\w*)\(", code,
                               re.MULTILINE)
            yield from (name for name in names if name not in ("operator", "bool"))


def layout():
    """A line for each struct, with its size, and for each field, with its offset and size."""
    prints = []
    for name, body in re.findall(r"typedef struct (\w+) \{(.*?)\} \1;", code_of(C_HEADERS), re.DOTALL):
        prints.append(f'printf("{name} %zu\\n", sizeof({name}));')
        fields = re.findall(r"(\w+)(?:\[\d+\])?[,;]", re.sub(r"\(\*(\w+)\)\([^;]*;", r" \1;", body))
        prints += [f'printf("{name}.{field} %zu %zu\\n", offsetof({name}, {field}), sizeof((({name}*)0)->{field}));'
                   for field in fields if field != "reserved"]
    prints += [f'printf("{name} %d\\n", {name});'
               for body in re.findall(r"enum \{(.*?)\}", code_of(C_HEADERS), re.DOTALL)
               for name in re.findall(r"MOTES_\w+", body)]
    with tempfile.TemporaryDirectory() as folder:
        source, program = Path(folder) / "layout.c", Path(folder) / "layout"
        includes = "".join(f'#include "{header}"\n' for header in C_HEADERS)
        source.write_text(includes + "#include <stdio.h>\nint main(void) {\n" + "\n".join(prints) + "\n}\n")
        output_of(COMPILER, f"-I{INCLUDE}", source, "-o", program)
        return output_of(program).splitlines()


class Interface(unittest.TestCase):
    maxDiff = None

    def test_every_cpp_function_has_a_form_in_c(self):
        known = [words_of(name) for name in declared_in(C_HEADERS)]
        functions = set(cpp_functions())
        self.assertLessEqual({"play", "findEmitter", "captureScene", "screenCamera"}, functions)
        lacking = [name for name in functions - OTHER_FORMS.keys()
                   if not any(words_of(name) <= words for words in known)]
        self.assertEqual(lacking, [])
        for form in OTHER_FORMS.values():
            self.assertRegex(code_of(C_HEADERS), rf"\b{form}\b")

    def test_each_library_exports_its_headers_and_needs_no_opengl(self):
        for library, headers in ((CORE, CORE_HEADERS), (FULL, C_HEADERS)):
            exported = re.findall(r" T (\w+)", output_of("nm", "--dynamic", "--defined-only", library))
            self.assertEqual(set(exported), declared_in(headers))
            self.assertNotRegex(output_of("readelf", "--dynamic", library), r"lib\w*GL")

    def test_nothing_has_moved(self):
        recorded, present = (HERE / "layout.txt").read_text().splitlines(), layout()
        self.assertEqual([line for line in recorded if line not in present], [], "built programs rely on these")
        self.assertEqual([line for line in present if line not in recorded], [], "add these to layout.txt")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
