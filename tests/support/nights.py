"""A shop whose table of order lines is edited at random, night after night."""

import datetime
import random

import pyarrow as pa

FIRST_DAY = datetime.datetime(2025, 1, 1)
STORES = ("north", "south", None)


class Shop:
    """Its `lines` are (order, item, time). An order's store and weight follow from its number."""

    def __init__(self, seed, days=12, orders=25):
        self.random, self.orders_a_day = random.Random(seed), orders
        self.popularity = {f"i{n}": 0.55 * 0.7**n for n in range(9)}
        self.lines, self.today, self.orders = [], 0, 0
        for _ in range(days):
            self.new_day()

    def table(self):
        orders, items, times = zip(*self.lines, strict=True)
        return pa.table(
            {
                "basket": orders,
                "item": items,
                "sold": pa.array(times, pa.timestamp("us")),
                "store": [STORES[order % 7 % 3] for order in orders],
                "copies": [1 + order % 3 for order in orders],
            }
        )

    def night(self):
        """Make some edits, and name them."""
        edits = [self.new_day] * 3 + [self.drop_first_day] * 2
        edits += [
            self.correct,
            self.delete,
            self.late_line,
            self.new_product,
            self.move,
            self.undate,
        ]
        chosen = self.random.sample(edits, self.random.choice([0, 1, 1, 2, 2, 3]))
        for edit in chosen:
            edit()
        return [edit.__name__ for edit in chosen]

    def new_day(self):
        self.today += 1
        for _ in range(self.orders_a_day):
            self.orders += 1
            items = [item for item, p in self.popularity.items() if self.random.random() < p]
            time = self._time(self.today)
            self.lines += [(self.orders, item, time) for item in items or [None]]

    def drop_first_day(self):
        first = min(time.date() for *_, time in self.lines if time)
        self.lines = [line for line in self.lines if not line[2] or line[2].date() != first]

    def correct(self):
        order, _, time = self.delete()
        self.lines.append((order, self._item(), time))

    def delete(self):
        return self.lines.pop(self.random.randrange(len(self.lines)))

    def late_line(self):
        """For an old order, dated today or on any day, which may be before the order's first."""
        day = self.random.choice([self.today, self.random.randint(1, self.today)])
        self.lines.append((self.random.choice(self.lines)[0], self._item(), self._time(day)))

    def new_product(self):
        self.popularity[f"new{len(self.popularity)}"] = self.random.choice([0.1, 0.95])
        self.new_day()
        self.popularity.pop(self._item())

    def move(self):
        order, item, _ = self.delete()
        self.lines.append((order, item, self._time(self.random.randint(1, self.today))))

    def undate(self):
        order, item, _ = self.delete()
        self.lines.append((order, item, None))

    def _item(self):
        return self.random.choice(list(self.popularity))

    def _time(self, day):
        return FIRST_DAY + datetime.timedelta(days=day, seconds=self.random.randrange(86_400))
