import json
import shutil
from pathlib import Path

from click.testing import CliRunner
from questions_oracle import rows

import sqlmine
from sqlmine.cli import main

DATA = Path(__file__).parents[2] / "datasets"
SHOP = [str(DATA / "shop.csv"), "--basket", "order_id", "--item", "product"]


def test_every_option_reaches_the_library():
    source = {"group_by": "store", "value": "qty * price"}
    question = {
        "min_count": 20,
        "top": 2,
        "by": "item_value",
        "taxonomy": str(DATA / "products.csv"),
        "level": ["product", "category"],
        "containing": "spaghetti",
        "not_containing": "milk",
        "antecedent": ["s*", "basil"],
        "not_antecedent": "salsa",
        "consequent": "category=*",
        "not_consequent": "category=Cheese",
    }
    options = [
        f"--{name.replace('_', '-')}={value}"
        for name, given in {**source, **question}.items()
        for value in (given if isinstance(given, list) else [given])
    ]
    done = CliRunner().invoke(main, ["rules", *SHOP, *options, "--format", "json"])
    data = sqlmine.baskets(SHOP[0], basket="order_id", item="product", **source)
    assert json.loads(done.stdout) == rows(data.rules(**question)) != []


def test_with_no_threshold_the_command_says_which_it_chose():
    done = CliRunner().invoke(main, ["itemsets", *SHOP, "--format", "json"])
    found = json.loads(done.stdout)
    assert 100 <= len(found) <= 110
    assert f"Chose --min-count {found[-1]['count']} " in done.stderr


def test_the_taxonomy_is_safe_from_the_output(tmp_path):
    path = str(shutil.copy(DATA / "products.csv", tmp_path))
    done = CliRunner().invoke(main, ["itemsets", *SHOP, "--taxonomy", path, "-o", path])
    assert done.exit_code == 1
    assert Path(path).read_bytes() == (DATA / "products.csv").read_bytes()
