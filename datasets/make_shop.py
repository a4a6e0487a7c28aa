"""Writes the shop's orders and products beside this script, or into the folder given. Seeded."""

import csv
import random
import sys
from collections.abc import Iterable
from datetime import date, timedelta
from itertools import groupby
from pathlib import Path

ORDERS, CUSTOMERS = 4_000, 400
SEEDS = {2025: 7, 2026: 8}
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

# The second year's new products: (product, category, department, price).
NEW_PRODUCTS = [
    ("margarine", "Dairy and eggs", "Fresh", 1.60),
    ("oat milk", "Dairy and eggs", "Fresh", 1.90),
    ("ice cream", "Snacks", "Pantry", 3.40),
    ("mulled wine", "Beer and wine", "Drinks", 5.20),
    ("soda maker", "Appliances", "Household", 49.00),
    ("gas refill", "Appliances", "Household", 12.00),
    ("razor", "Toiletries", "Household", 8.90),
    ("razor blades", "Toiletries", "Household", 6.50),
]
PRICES = {product: price for product, _, _, price, *_ in PRODUCTS + NEW_PRODUCTS}
# product -> (what may take its place, the chance that it does)
SUBSTITUTES = {"butter": ("margarine", 0.4), "milk": ("oat milk", 0.25)}
# product -> (what its buyer may come back for, the chance of that, the first and the last day)
SEQUELS = {"soda maker": ("gas refill", 0.7, 14, 28), "razor": ("razor blades", 0.5, 7, 21)}

Line = tuple[int, date, str, str, str, int, str]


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


def order_lines(year: int) -> list[Line]:
    draw = random.Random(SEEDS[year])
    homes = draw.choices(list(STORES), list(STORES.values()), k=CUSTOMERS)
    lines = []
    for number in range(ORDERS):
        day = date(year, 1, 1) + timedelta(days=number * 365 // ORDERS)
        customer = int(draw.random() * CUSTOMERS)
        store, basket = homes[customer], set()
        while not basket:
            basket = {product for product, *_, chance in PRODUCTS if draw.random() < chance}
            for chance, products in missions(day, store):
                if draw.random() < chance:
                    basket |= {name for name, share in products.items() if draw.random() < share}
        for product in sorted(basket):
            (qty,) = draw.choices([1, 2, 3, 4], [70, 20, 7, 3])
            price = f"{PRICES[product]:.2f}"
            lines.append((10_001 + number, day, store, f"C{customer + 1:03}", product, qty, price))
    return lines


def with_new_products(lines: list[Line]) -> list[Line]:
    """Plants substitutes, two products of opposite seasons, and orders that follow from others."""
    draw, orders = random.Random(1), []
    for (_, day, store, customer), own in groupby(lines, lambda line: line[:4]):
        basket = {product: qty for *_, product, qty, _ in own}
        for product, (other, chance) in SUBSTITUTES.items():
            if product in basket and draw.random() < chance:
                basket[other] = basket.pop(product)
        chances = {
            "ice cream": 0.25 * (6 <= day.month <= 8),
            "mulled wine": 0.25 * (day.month in (1, 11, 12)),
            **dict.fromkeys(SEQUELS, 0.03),
        }
        basket |= {product: 1 for product, chance in chances.items() if draw.random() < chance}
        orders.append((day, store, customer, basket))
        for product, (sequel, chance, *days) in SEQUELS.items():
            later = day + timedelta(days=draw.randint(*days))
            if product in basket and draw.random() < chance and later.year == day.year:
                usual = {name: 1 for name, *_, share in PRODUCTS if draw.random() < share}
                orders.append((later, store, customer, {sequel: 1, **usual}))
    orders.sort(key=lambda order: order[0])
    return [
        (number, day, store, customer, product, qty, f"{PRICES[product]:.2f}")
        for number, (day, store, customer, basket) in enumerate(orders, 20_001)
        for product, qty in sorted(basket.items())
    ]


def write(path: Path, header: str, rows: Iterable[Iterable[object]]) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, lineterminator="\n").writerows([header.split(), *rows])


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent
    sold, sorted_into = (
        "order_id date store customer product qty price",
        "product category department",
    )
    write(folder / "shop.csv", sold, order_lines(2025))
    write(folder / "products.csv", sorted_into, [p[:3] for p in PRODUCTS])
    write(folder / "shop_2026.csv", sold, with_new_products(order_lines(2026)))
    write(folder / "products_2026.csv", sorted_into, [p[:3] for p in PRODUCTS + NEW_PRODUCTS])
