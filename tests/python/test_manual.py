"""The manual's Python prints what it says, and so do the examples."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import gadgetry

ROOT = Path(__file__).resolve().parents[2]


def blocks(page, language):
    return re.findall(f"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.M | re.S)


class Manual(unittest.TestCase):
    def setUp(self):
        self.folder = tempfile.mkdtemp()
        self.addCleanup(shutil.rmtree, self.folder)
        shutil.copytree(ROOT / "examples", Path(self.folder, "examples"))

    def output(self, *command):
        env = {**os.environ, "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
        done = subprocess.run(command, cwd=self.folder, env=env, capture_output=True, text=True)
        self.assertEqual((done.returncode, done.stderr), (0, ""), command)
        return done.stdout

    def test_the_package_is_installed_outside_the_checkout_with_its_types(self):
        home = Path(gadgetry.__file__).parent
        self.assertNotIn(ROOT, home.parents)
        self.assertTrue((home / "py.typed").exists())
        self.assertIn(f'"{gadgetry.__version__}"', (ROOT / "include/gadgetry.h").read_text())

    def test_the_readme_starts_with_five_lines(self):
        example = blocks("README.md", "python")[0]
        self.assertEqual(example.count("\n"), 5)
        self.assertEqual(self.output("python", "-c", example).count("] incomplete 0."), 3)

    def test_each_example_prints_what_its_comments_say(self):
        examples = blocks("docs/python.md", "python")
        self.assertGreater(len(examples), 4)
        for example in examples:
            promised = "".join(re.findall(r"print\(.*  # (.*\n)", example))
            self.assertEqual(self.output("python", "-c", example), promised)

    def test_each_command_prints_what_is_shown(self):
        commands = re.findall(
            r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks("docs/python.md", "console")), re.M
        )
        self.assertGreater(len(commands), 3)
        for command, shown in commands:
            self.assertEqual(self.output("bash", "-c", command), shown)

    def test_every_public_name_has_a_docstring(self):
        for name in gadgetry.__all__:
            public = getattr(gadgetry, name)
            members = [it for key, it in vars(public).items() if not key.startswith("_")]
            for thing in [public, *members]:
                self.assertTrue(thing.__doc__, thing)
