"""The page's modules, joined into one script."""

import re

import pytest

from bot.web.live_table.joining import join_modules


def test_each_module_runs_once_and_after_those_that_it_imports():
    sources = {
        "main.js": 'import { b } from "./in/b.js";\nimport {\n  a as first,\n} from "./a.js";',
        "in/b.js": 'import { a } from "../a.js";\nexport async function b() {}\nexport class C {}',
        "a.js": "export const a = 1;\nconst own = 2;",
    }
    script = join_modules(sources, "main.js")
    assert re.findall(r'^modules\["(.+)"\] =', script, re.M) == ["a.js", "in/b.js", "main.js"]
    assert re.findall(r"return \{(.*)\}", script) == ["a", "b, C", ""]
    assert 'const {\n  a: first,\n} = modules["a.js"];' in script


@pytest.mark.parametrize(
    "line",
    [
        "export let changing = 0;",
        "export default 1;",
        "export { a };",
        "export const [a, b] = [1, 2];",
        'import * as all from "./a.js";',
        'import "./a.js";',
    ],
)
def test_a_form_that_would_not_work_once_joined_is_refused(line):
    with pytest.raises(ValueError, match=re.escape(f"main.js has `{line}`")):
        join_modules({"main.js": line, "a.js": ""}, "main.js")


def test_a_circle_of_imports_is_refused():
    sources = {"main.js": 'import { a } from "./a.js";', "a.js": 'import { b } from "./main.js";'}
    with pytest.raises(ValueError, match="in a circle"):
        join_modules(sources, "main.js")
