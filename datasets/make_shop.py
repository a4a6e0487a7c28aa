"""Writes shop.csv and products.csv beside this script, or into the folder given. Seeded."""

import csv
import random
import sys
from datetime import date, timedelta
from pathlib import Path

ORDERS, CUSTOMERS, YEAR, SEED = 4_000, 400, 2025, 7
STORES = {"Harbour": 45, "Market Square": 35, "University": 20}

# department -> category -> product -> (price, chance of being in any basket)
CATALOGUE = {
    "Fresh": {
        "Dairy and eggs": {
            "milk": (1.20, 0.26),
            "butter": (2.40, 0.06),
            "eggs": (2.90, 0.11),
            "yogurt": (0.90, 0.10),
            "cream": (1.60, 0.02),
        },
        "Cheese": {"cheddar": (3.80, 0.07), "parmesan": (4.50, 0.01), "brie": (3.90, 0.01)},
        "Fruit": {
            "bananas": (1.10, 0.18),
            "apples": (2.20, 0.12),
            "strawberries": (3.20, 0.04),
            "limes": (0.80, 0.02),
        },
        "Vegetables": {
            "tomatoes": (1.90, 0.10),
            "onions": (1.00, 0.09),
            "potatoes": (1.70, 0.09),
            "avocado": (1.30, 0.03),
            "basil": (1.20, 0.01),
        },
        "Meat and fish": {
            "chicken": (6.50, 0.08),
            "sausages": (4.20, 0.03),
            "salmon": (7.90, 0.03),
        },
        "Bakery": {"bread": (2.10, 0.20), "croissants": (2.60, 0.05), "bread rolls": (1.80, 0.03)},
    },
    "Pantry": {
        "Pasta and rice": {
            "spaghetti": (1.40, 0.03),
            "rice": (2.00, 0.05),
            "instant noodles": (0.70, 0.02),
        },
        "Sauces": {"tomato sauce": (1.90, 0.02), "salsa": (2.30, 0.01), "ketchup": (2.20, 0.02)},
        "Baking": {"flour": (1.30, 0.01), "sugar": (1.50, 0.03)},
        "Breakfast": {"cereal": (3.10, 0.02), "jam": (2.70, 0.02), "honey": (4.60, 0.02)},
        "Snacks": {
            "tortilla chips": (1.80, 0.03),
            "crackers": (1.70, 0.03),
            "chocolate": (1.90, 0.10),
            "biscuits": (1.50, 0.04),
        },
    },
    "Drinks": {
        "Hot drinks": {"coffee": (5.40, 0.03), "tea": (2.80, 0.06)},
        "Soft drinks": {
            "orange juice": (2.50, 0.08),
            "sparkling water": (0.70, 0.09),
            "energy drink": (1.60, 0.02),
        },
        "Beer and wine": {"beer": (6.90, 0.06), "red wine": (8.50, 0.04)},
    },
    "Household": {
        "Cleaning": {"dish soap": (1.90, 0.04), "paper towels": (2.80, 0.05)},
        "Outdoors": {"charcoal": (5.90, 0.0), "firelighters": (2.40, 0.0)},
    },
}
PRODUCTS = [
    (product, category, department, price, chance)
    for department, categories in CATALOGUE.items()
    for category, products in categories.items()
    for product, (price, chance) in products.items()
]


def missions(day: date, store: str) -> list[tuple[float, dict[str, float]]]:
    """The planted patterns: the chance of an errand, and of each product once on that errand."""
    first_half, summer = day.month <= 6, 6 <= day.month <= 8
    return [
        (0.10, {"spaghetti": 0.95, "tomato sauce": 0.9, "parmesan": 0.6, "basil": 0.35}),
        (0.06, {"tortilla chips": 0.95, "salsa": 0.85, "avocado": 0.55, "limes": 0.45}),
        (0.05, {"flour": 0.95, "sugar": 0.8, "eggs": 0.85, "butter": 0.8}),
        (0.09, {"cereal": 1, "milk": 0.85, "bananas": 0.4}),
        (0.07, {"bread": 0.95, "butter": 0.65, "jam": 0.7}),
        (0.04, {"brie": 0.9, "red wine": 0.8, "crackers": 0.7}),
        (0.10, {"coffee": 1, "croissants" if first_half else "biscuits": 0.75}),
        (0.14 if summer else 0.01, {"charcoal": 1, "firelighters": 0.6, "sausages": 0.8}),
        (0.22 if store == "University" else 0, {"instant noodles": 0.9, "energy drink": 0.8}),
    ]


def order_lines() -> list[tuple[object, ...]]:
    draw = random.Random(SEED)
    prices = {product: price for product, _, _, price, _ in PRODUCTS}
    homes = draw.choices(list(STORES), list(STORES.values()), k=CUSTOMERS)
    lines = []
    for number in range(ORDERS):
        day = date(YEAR, 1, 1) + timedelta(days=number * 365 // ORDERS)
        customer = int(draw.random() * CUSTOMERS)
        store, basket = homes[customer], set()
        while not basket:
            basket = {product for product, *_, chance in PRODUCTS if draw.random() < chance}
            for chance, products in missions(day, store):
                if draw.random() < chance:
                    basket |= {name for name, share in products.items() if draw.random() < share}
        for product in sorted(basket):
            (qty,) = draw.choices([1, 2, 3, 4], [70, 20, 7, 3])
            price = f"{prices[product]:.2f}"
            lines.append((10_001 + number, day, store, f"C{customer + 1:03}", product, qty, price))
    return lines


def write(path: Path, header: str, rows: list[tuple[object, ...]]) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, lineterminator="\n").writerows([header.split(), *rows])


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent
    write(folder / "shop.csv", "order_id date store customer product qty price", order_lines())
    write(folder / "products.csv", "product category department", [p[:3] for p in PRODUCTS])
