from blackjack_server.gateway.site.bundle import bundled


def test_the_core_is_joined_in_running_order_and_every_import_follows_it():
    files = {
        "core.js": 'import "./table/page.js";\n',
        "dom.js": "export const el = 1;\n",
        "table/page.js": 'import {\nel } from "../dom.js";\nimport("./later.js");\nimport(`../sheets/${el}.js`);\n',
        "table/later.js": 'import { el } from "../dom.js";\nimport { a } from "../sheets/a.js";\n',
        "core.css": '@import "a.css";\n@import "table/b.css";\n',
        "a.css": "a{}",
        "table/b.css": "b{}",
    }
    assert bundled(files) == {
        "core.js": 'export const el = 1;\nimport("./table/later.js");\nimport(`./sheets/${el}.js`);\n',
        "table/later.js": 'import { el } from "../core.js";\nimport { a } from "../sheets/a.js";\n',
        "core.css": "a{}\nb{}\n",
        "a.css": "a{}",
        "table/b.css": "b{}",
    }
